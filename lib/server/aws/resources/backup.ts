import {
  BackupClient,
  DeleteRecoveryPointCommand,
  paginateListBackupVaults,
  paginateListRecoveryPointsByBackupVault,
} from '@aws-sdk/client-backup';
import { isRefused, toFailure, type AwsFailure } from '../failure';
import { using } from '../using';
import type { Handlers } from './handler';

/** Each takes a call of its own. */
const BATCH_SIZE = 50;

export const HANDLERS: Handlers = {
  'AWS::Backup::BackupVault': {
    // DescribeBackupVault answers for a vault that is gone as for one that is forbidden.
    find: ({ config, id }) =>
      using(new BackupClient(config), async (client) => {
        for await (const { BackupVaultList } of paginateListBackupVaults({ client }, {})) {
          const vault = BackupVaultList?.find(({ BackupVaultName }) => BackupVaultName === id);
          if (vault) return { createdAt: vault.CreationDate };
        }
        return undefined;
      }),

    emptySome: ({ config, id: BackupVaultName }) =>
      using(new BackupClient(config), async (client) => {
        let removed = 0;
        let going = 0;
        let refusal: AwsFailure | undefined;
        const pages = paginateListRecoveryPointsByBackupVault({ client }, { BackupVaultName });
        for await (const { RecoveryPoints = [] } of pages) {
          for (const { RecoveryPointArn, Status } of RecoveryPoints) {
            if (Status === 'DELETING') {
              going++;
              continue;
            }
            try {
              await client.send(
                new DeleteRecoveryPointCommand({ BackupVaultName, RecoveryPointArn }),
              );
              if (++removed === BATCH_SIZE) return { removed, left: 'going' };
            } catch (error) {
              // A composite point stays until those in it are gone.
              refusal = toFailure(error);
              if (!isRefused(refusal)) throw refusal;
            }
          }
        }
        if (removed + going > 0) return { removed, left: 'going' };
        if (refusal) throw refusal;
        return { removed, left: 'none' };
      }),
  },
};
