import type { Command } from 'commander';
import {
  MISSING_REASONS,
  VERDICTS,
  type ConnectionTest,
  type Onboarding,
  type PermissionCheck,
} from '@/lib/contracts/onboarding';
import { shellWordIfNeeded } from '@/lib/domain/compose/shell';
import { DEFAULT_FEATURES, FEATURE_IDS, type FeatureId } from '@/lib/domain/onboarding/features';
import { examples } from '../arguments';
import { EXIT_CODES } from '../exit';
import { targetLabel } from '../output/environment';
import { columns, fields, section } from '../output/layout';
import { color, warn } from '../output/print';
import { harmless } from '../output/text';
import { reference, someOf, wordsIn } from '../parsers';
import { ifFound, refusal } from '../problems';
import { remote, type Portal } from '../remote';

interface OnboardOptions {
  account?: string;
  region?: string;
  profile?: string;
  endpoint?: string;
  trust?: string;
  features?: FeatureId[];
  services?: string[];
}

/** The subcommands of `target` that deal with its permissions. */
export function addTargetAccess(target: Command): void {
  target
    .command('onboard')
    .description('Print the template that connects an account with least privilege (admins)')
    .argument('<name>', "the target's name, new or not", reference)
    .option('--account <id>', "the account to connect (default: the target's)")
    .option('--region <code>', "such as eu-west-1 (default: the target's)")
    .option('--profile <name>', "the profile on the portal's machine that is to assume the role")
    .option('--endpoint <url>', 'replaces the address of every AWS service')
    .option('--trust <arn>', "who may assume the role (default: the portal's own identity)")
    .option(
      '--features <list>',
      `all, none, or some of ${FEATURE_IDS.join(', ')} (default: ${DEFAULT_FEATURES.join(', ')})`,
      someOf(FEATURE_IDS),
    )
    .option('--services <list>', 'more services that templates may use, such as kinesis', wordsIn)
    .addHelpText(
      'after',
      examples('target onboard prod --account 123456789012 --region eu-west-1 > roles.yaml'),
    )
    .action(remote(onboard));

  target
    .command('test')
    .description("Test a target's connection, and name each missing permission (admins)")
    .argument('<name>', "the target's name", reference)
    .addHelpText(
      'after',
      '\nIt exits with 0 only if the required permissions are known to be there.',
    )
    .action(
      remote(async ({ api, show }, name: string) => {
        const test = await api.testConnection({ params: { name } });
        show(test, describeTest);
        if (test.verdict !== 'ready') process.exitCode = EXIT_CODES.failure;
      }),
    );
}

async function onboard({ api, show, json }: Portal, name: string, options: OnboardOptions) {
  const existing = await ifFound(api.getTarget({ params: { name } }));
  const {
    account: accountId = existing?.accountId,
    region = existing?.region,
    profile = existing?.profile,
    endpoint = existing?.endpoint,
    trust,
    features,
    services,
  } = options;
  if (!accountId || !region)
    throw refusal('invalid_input', `${name} is a new target, so give --account and --region.`);
  const onboarding = await api.generateOnboarding({
    body: { accountId, region, profile, endpoint, trust, features, extraServices: services },
  });
  show(onboarding, ({ template }) => template.trimEnd());
  if (!json) warn(nextSteps(harmless(name), harmless(onboarding)));
}

function nextSteps(name: string, onboarding: Onboarding): string[] {
  const { stackName, accountId, deployCommand, trusts, target } = onboarding;
  const flags = Object.entries(target).flatMap(([setting, value]) =>
    value ? [`--${setting.replace(/[A-Z]/g, '-$&').toLowerCase()}`, shellWordIfNeeded(value)] : [],
  );
  return [
    '',
    `1. Review the template, save it as ${stackName}.yaml, and deploy it in account ${accountId}:`,
    `   ${deployCommand}`,
    `2. See that ${trusts} has sts:AssumeRole on ${target.roleArn}.`,
    '3. Save the target, and test it:',
    `   stacklease target set ${shellWordIfNeeded(name)} ${flags.join(' ')}`,
    `   stacklease target test ${shellWordIfNeeded(name)}`,
  ];
}

function describeTest({ target, simulated, verdict, identity, notes, checks }: ConnectionTest) {
  const tone = { ready: color.green, incomplete: color.red, unverified: color.yellow }[verdict];
  const titleOf = ({ label, required }: PermissionCheck) =>
    required ? label : `${label} (optional)`;
  return [
    tone(`${VERDICTS[verdict]}.`),
    ...fields([
      ['Target', targetLabel({ target, simulated })],
      ['Acting as', identity],
    ]),
    ...section('Permissions', columns(checks.map((check) => [check.status, titleOf(check)]))),
    ...checks.flatMap(({ label, missing }) =>
      section(
        `Missing for ${label}`,
        missing.map(
          ({ action, resource, reason }) => `${action} on ${resource}: ${MISSING_REASONS[reason]}`,
        ),
      ),
    ),
    ...section('Notes', notes),
  ];
}
