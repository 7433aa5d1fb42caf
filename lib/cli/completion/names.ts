import { setTimeout as sleep } from 'node:timers/promises';
import { isValidName } from '@/lib/domain/names';
import { connect, findPortal } from '../connection';
import { NAME_READERS, type NameKind } from '../names';

const PATIENCE_MS = 1500;

/** None if the portal is absent, slow or unwilling. A shell gets nothing that is not a plain name. */
export async function namesOf(kind: NameKind): Promise<string[]> {
  async function read() {
    const names = await NAME_READERS[kind](connect(await findPortal(process.env), process.env));
    return names.filter(isValidName).sort();
  }
  return Promise.race([read().catch(() => []), sleep(PATIENCE_MS, [])]);
}
