import type { Command } from 'commander';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { versionPath } from '@/lib/domain/blueprint/launched-version';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import { canTearDown, isActiveJob, updatesStacks } from '@/lib/domain/lifecycle/status';
import { environmentArgument, examples } from '../arguments';
import { actionResultLines } from '../output/action';
import { approvalLines } from '../output/approval';
import { bookingLines } from '../output/booking';
import { driftLabel } from '../output/drift';
import {
  awsStatusLabel,
  lostContactLines,
  outputsSection,
  pagePath,
  statusLabel,
  targetLabel,
  versionLabel,
} from '../output/environment';
import { causeLines, forecastLine, stallLines } from '../output/job';
import { columns, fields, section } from '../output/layout';
import { deadlineLabel, notedSection, protectionWarnings, scheduleLine } from '../output/lease';
import { waitingLines } from '../output/preview';
import { standingAfterUpdate } from '../output/recovery';
import { receiptSection } from '../output/teardown';
import { color } from '../output/print';
import { harmless } from '../output/text';
import { ago, localTime } from '../output/time';
import { remote } from '../remote';
import { previewOfJob } from '../update/previews';

export function addShow(program: Command): void {
  program
    .command('show')
    .alias('status')
    .summary("Show an environment's status, outputs and resources")
    .description("Show an environment's status, lease, outputs, resources and receipt")
    .addArgument(environmentArgument())
    .addHelpText('after', examples('show demo', 'show demo --json | jq .outputs'))
    .action(
      remote(async ({ api, baseUrl, json, show }, ref: string) => {
        const environment = await api.getEnvironment({ params: { ref } });
        const isWaiting = environment.job.status === 'awaiting_confirmation';
        const preview = isWaiting && !json ? await previewOfJob(api, environment) : undefined;
        show(environment, (found) => [
          ...describe(found, baseUrl),
          ...newerVersionsSection(found, harmless(ref)),
          ...(preview ? ['', ...waitingLines(harmless(preview), harmless(ref))] : []),
        ]);
      }),
    );
}

function newerVersionsSection({ newerVersions, status }: EnvironmentDetail, ref: string): string[] {
  if (newerVersions.length === 0 || !canTearDown(status)) return [];
  return section('Newer versions', [
    ...fields(
      newerVersions.map(({ version, note }) => [`v${version}`, note ?? color.dim('(no note)')]),
    ),
    `To preview the update, run: stacklease plan ${ref} --version current`,
  ]);
}

function describe(environment: EnvironmentDetail, baseUrl: string): string[] {
  const { blueprint, job, stacks, createdAt, lostContact, parameters, resources } = environment;
  const { status, receipt, sleep } = environment;
  return [
    ...fields([
      ['Name', environment.name],
      ['Status', statusLabel(environment)],
      ['Progress', forecastLine(job)],
      ['Expires', canTearDown(status) ? deadlineLabel(environment) : null],
      ['Schedule', scheduleLine(environment)],
      ['Blueprint', versionLabel(environment)],
      ['Version', environment.adopted ? null : baseUrl + versionPath(blueprint)],
      ['Drift', environment.drift && driftLabel(environment.drift)],
      ['Target', targetLabel(environment)],
      ...stacks.flatMap(
        ({
          ahead,
          key,
          name,
          status,
          accountId,
          region,
          consoleUrl,
          changedOutsideAt,
        }): [string, string | null][] => [
          [
            'Stack',
            `${name} in ${region}, account ${accountId}${key ? `: ${status ?? 'not created'}` : ''}`,
          ],
          ['Console', consoleUrl],
          ['Ahead', ahead ? 'It has an update that could not be taken back.' : null],
          ['Changed', changedOutsideAt && `outside the portal, ${ago(changedOutsideAt)}`],
        ],
      ),
      ['Pool', environment.pool],
      ['Owner', environment.owner.name],
      ['Created', `${localTime(createdAt)} (${ago(createdAt)})`],
      ['Id', environment.id],
      ['Page', baseUrl + pagePath(environment)],
    ]),
    ...(lostContact ? ['', ...lostContactLines(lostContact).map(color.yellow)] : []),
    ...protectionWarnings(environment),
    ...section('Booking', bookingLines(environment)),
    ...environment.approvals
      .filter((each) => each.status !== 'approved' && each.status !== 'withdrawn')
      .flatMap((each) => ['', ...approvalLines(each, baseUrl)]),
    ...section(
      'Stalled',
      job.stalls.flatMap((stall) => stallLines(stall, Date.now())),
    ),
    ...section('Cause', job.cause ? causeLines(job.cause) : []),
    ...(updatesStacks(job) && !isActiveJob(job) && job.status !== 'succeeded'
      ? ['', standingAfterUpdate(environment)]
      : []),
    ...section(`Action ${job.action?.name}`, job.action ? actionResultLines(job.action) : []),
    ...notedSection('Still costs money', status === 'asleep' ? sleep.keepsCosting : []),
    ...receiptSection(receipt),
    ...outputsSection(environment, baseUrl),
    ...section(
      'Inputs',
      fields(
        parameters.map(({ name, value, given }) => [
          name,
          given ? value : `${value} ${color.dim('(default)')}`.trimStart(),
        ]),
      ),
    ),
    ...section('Looked up', fields(environment.found.map(({ name, value }) => [name, value]))),
    ...section(
      'Resources',
      columns(
        resources.map(({ within, logicalId, resourceType, status, physicalId }) => [
          pathOf({ within, logicalId }),
          resourceType,
          status ? awsStatusLabel(status) : color.dim('not started'),
          physicalId ?? '',
        ]),
      ),
    ),
  ];
}
