import type { Command } from 'commander';
import { allPages, type Api } from '@/lib/client/api';
import { EXPIRY_NEEDS_PORTAL } from '@/lib/client/lease';
import {
  putTargetSchema,
  type AwsProfile,
  type Target,
  type TypedTarget,
} from '@/lib/contracts/targets';
import { examples, subcommandsOf } from '../arguments';
import { lostContactLines, targetLabel } from '../output/environment';
import { fields, table } from '../output/layout';
import { color } from '../output/print';
import { decimalNumber } from '../parsers';
import { ifFound, refusal } from '../problems';
import { remote, type Portal } from '../remote';
import { addTargetAccess } from './target-access';

const SETTINGS = putTargetSchema.keyof().options;

export function addTarget(program: Command): void {
  const target = program
    .command('target')
    .description('Manage the AWS accounts and regions to launch in')
    .addHelpText(
      'after',
      examples('target profiles', 'target set sandbox --profile dev', 'target show sandbox'),
    );
  const onOne = subcommandsOf(target, '<name>', "the target's name");

  target
    .command('list')
    .description('List the targets')
    .action(
      remote(async ({ api, show }) => {
        show(await allPages((cursor) => api.listTargets({ query: { cursor } })), describeAll);
      }),
    );

  onOne('show', 'Show a target').action(
    remote(async ({ api, show }, name: string) => {
      show(await api.getTarget({ params: { name } }), describe);
    }),
  );

  onOne('set', 'Add or change a target, and pin its account (admins)')
    .option('--region <code>', "such as eu-west-1 (default: the profile's)")
    .option('--profile <name>', "an AWS profile on the portal's machine")
    .option('--endpoint <url>', 'replaces the address of every AWS service')
    .option('--role-arn <arn>', 'a role for the portal to assume')
    .option('--external-id <id>', 'the external id that this role asks for')
    .option('--execution-role-arn <arn>', 'a role for CloudFormation to act as')
    .option('--template-bucket <name>', 'a bucket for templates over 51,200 bytes')
    .option('--lease-default <duration>', 'the lease of blueprints that state none, such as 8h')
    .option('--lease-max <duration>', 'how far ahead a deadline can be set here')
    .option('--reads-per-second <rate>', 'the budget for reading AWS (at first 5)', decimalNumber)
    .option('--writes-per-second <rate>', 'the budget for changing AWS (at first 1)', decimalNumber)
    .addHelpText('after', '\nSettings that you do not name are kept. An empty value clears one.')
    .addHelpText(
      'after',
      examples('target set sandbox --profile dev', 'target set sandbox --role-arn ""'),
    )
    .action(remote(set));

  addTargetAccess(target);

  onOne('remove', 'Remove a target that has no environments (admins)').action(
    remote(async ({ api, show }, name: string) => {
      show(
        await api.deleteTarget({ params: { name } }),
        (gone) => `Removed the target ${gone.name}.`,
      );
    }),
  );

  onOne('create-bucket', 'Create a private bucket for large templates (admins)').action(
    remote(async ({ api, show }, name: string) => {
      show(await api.createTemplateBucket({ params: { name } }), (saved) =>
        saved.templateBucket
          ? `${label(saved)} sends large templates through the bucket ${saved.templateBucket}.`
          : `${label(saved)} takes large templates as it is.`,
      );
    }),
  );

  target
    .command('profiles')
    .description("List the AWS profiles on the portal's machine (admins)")
    .action(
      remote(async ({ api, show }) => show((await api.listAwsProfiles()).items, describeProfiles)),
    );
}

async function set({ api, show }: Portal, name: string, named: Partial<TypedTarget>) {
  const existing = await ifFound(api.getTarget({ params: { name } }));
  const settings: Partial<TypedTarget> = Object.fromEntries(
    SETTINGS.map((setting) => [setting, named[setting] ?? existing?.[setting]]),
  );
  const region = settings.region ?? (await regionOfProfile(api, settings.profile));
  const { embedded } = await api.getExpiry();
  show(await api.putTarget({ params: { name }, body: { ...settings, region } }), (saved) => [
    color.green(`Saved ${label(saved)}, pinned to the account ${saved.accountId}.`),
    ...describe(saved),
    ...(embedded && !saved.simulated ? ['', color.yellow(EXPIRY_NEEDS_PORTAL)] : []),
  ]);
}

async function regionOfProfile(api: Api, named: string | null | undefined): Promise<string> {
  const name = named?.trim();
  const { items } = await api.listAwsProfiles();
  const profile = items.find((candidate) => candidate.name === (name || 'default'));
  if (profile?.region) return profile.region;
  if (name && !profile) {
    throw refusal(
      'invalid_input',
      `The portal's machine has no AWS profile called ${name}: see "stacklease target profiles".`,
    );
  }
  throw refusal(
    'invalid_input',
    `${name ? `The profile ${name}` : 'The default profile'} names no region: add --region, such as --region eu-west-1.`,
  );
}

function label({ name, simulated }: Target): string {
  return targetLabel({ target: name, simulated });
}

function describeAll(targets: Target[]): string[] {
  return table(targets, {
    name: (target) => label(target) + (target.lostContact ? color.yellow(' (lost contact)') : ''),
    account: ({ accountId }) => accountId,
    region: ({ region }) => region,
    environments: ({ environmentCount }) => `${environmentCount}`,
  });
}

function describe(target: Target): string[] {
  return [
    ...fields([
      ['Name', label(target)],
      ['Account', target.accountId],
      ['Region', target.region],
      ['Profile', target.profile],
      ['Endpoint', target.endpoint],
      ['Role', target.roleArn],
      ['External id', target.externalId],
      ['Execution role', target.executionRoleArn],
      ['Template bucket', target.templateBucket],
      ['Default lease', target.leaseDefault],
      ['Longest lease', target.leaseMax],
      ['Reads per second', `${target.readsPerSecond}`],
      ['Writes per second', `${target.writesPerSecond}`],
      ['Environments', `${target.environmentCount}`],
    ]),
    ...(target.lostContact ? ['', ...lostContactLines(target.lostContact).map(color.yellow)] : []),
  ];
}

function describeProfiles(profiles: AwsProfile[]) {
  if (profiles.length === 0)
    return 'The portal\'s machine has no AWS profiles. Make one with "aws configure".';
  return table(profiles, {
    name: ({ name }) => name,
    region: ({ region }) => region ?? '-',
    sso: ({ sso }) => (sso ? 'yes' : 'no'),
  });
}
