import type { Command } from 'commander';
import { allPages, type Api } from '@/lib/client/api';
import { approvalTitle, costOf, leaseOf, outcomeOf } from '@/lib/client/approvals';
import { daysLabel } from '@/lib/client/bookings';
import type { ApprovalDetail } from '@/lib/contracts/approval-detail';
import type { Approval } from '@/lib/contracts/approvals';
import { examples, subcommandsOf } from '../arguments';
import { needLines } from '../output/approval';
import { resourceLines } from '../output/cost';
import { targetLabel } from '../output/environment';
import { columns, fields, section, table } from '../output/layout';
import { previewLines, transition } from '../output/preview';
import { ago, fromNow, localTime } from '../output/time';
import { refusal } from '../problems';
import { remote } from '../remote';

export function addApproval(program: Command): void {
  const approval = program
    .command('approval')
    .description('Follow and decide the requests that wait for a yes')
    .addHelpText(
      'after',
      examples(
        'approval list',
        'approval show ID --files',
        'approval reject ID --comment "Use a t4g."',
      ),
    );
  const onOne = subcommandsOf(approval, '<id>', "the request's id, or the name of its environment");

  approval
    .command('list')
    .description('List the requests that wait: yours, and those that you may decide')
    .option('--all', 'also those that are over')
    .action(
      remote(async ({ api, show }, { all }: { all?: boolean }) => {
        const status = all ? undefined : 'pending';
        show(
          await allPages((cursor) => api.listApprovals({ query: { cursor, status } })),
          (found) =>
            found.length > 0
              ? describeAll(found)
              : all
                ? 'There are no requests.'
                : 'No request waits. Add --all for those that are over.',
        );
      }),
    );
  onOne('show', 'Show what a request would run, and its estimated cost')
    .option('--files', 'also print its templates and scripts')
    .action(
      remote(async ({ api, show }, id: string, { files }: { files?: boolean }) =>
        show(await api.getApproval({ params: await paramsOf(api, id) }), (safe) => [
          ...describe(safe),
          ...(files ? safe.files : []).flatMap(({ name, body }) => section(name, body.split('\n'))),
        ]),
      ),
    );
  const decisions = [
    ['approve', "Say yes to someone else's request"],
    ['reject', "Say no to someone else's request"],
  ] as const;
  for (const [verb, description] of decisions) {
    onOne(verb, description)
      .option('--comment <text>', 'for whoever asked')
      .action(
        remote(async ({ api, show }, id: string, { comment }: { comment?: string }) =>
          show(
            await api[verb]({ params: await paramsOf(api, id), body: { comment } }),
            describeStanding,
          ),
        ),
      );
  }
  onOne('withdraw', 'Take a request back').action(
    remote(async ({ api, show }, id: string) =>
      show(await api.withdraw({ params: await paramsOf(api, id) }), describeStanding),
    ),
  );
}

/** A name will do where only one request that waits has it. */
async function paramsOf(api: Api, ref: string): Promise<{ id: string }> {
  if (ref.startsWith('apr_')) return { id: ref };
  const waiting = await allPages((cursor) =>
    api.listApprovals({ query: { cursor, status: 'pending' } }),
  );
  const [only, ...others] = waiting.filter(({ environment }) => environment.name === ref);
  if (only && others.length === 0) return { id: only.id };
  const fact = only ? 'Several requests wait' : 'No request waits';
  throw refusal(
    only ? 'conflict' : 'not_found',
    `${fact} for ${ref}. "stacklease approval list" gives their ids.`,
  );
}

function describeStanding(approval: Approval): string[] {
  return approval.status === 'pending'
    ? ['It still waits.', ...needLines(approval)]
    : [outcomeOf(approval)];
}

function describeAll(approvals: Approval[]): string[] {
  return table(approvals, {
    id: ({ id }) => id,
    request: approvalTitle,
    by: ({ requestedBy }) => requestedBy.name,
    target: targetLabel,
    'estimated cost': costOf,
    status: ({ status, canDecide }) => (canDecide ? 'yours to decide' : status),
    asked: ({ createdAt }) => ago(createdAt),
  });
}

function describe(approval: ApprovalDetail): string[] {
  const { status, blueprint, requestedBy, inputs, resources, preview, estimate } = approval;
  return [
    ...fields([
      ['Request', approvalTitle(approval)],
      [
        'Status',
        status === 'pending'
          ? `waiting, lapses ${fromNow(approval.lapsesAt)}`
          : outcomeOf(approval),
      ],
      ['By', `${requestedBy.name}, ${ago(approval.createdAt)}`],
      ['Reason', approval.reason],
      [
        'Blueprint',
        `${blueprint.slug} version ${blueprint.version} (${blueprint.hash.slice(0, 12)})`,
      ],
      ['Target', targetLabel(approval)],
      ['Owner', approval.owner.name],
      ['Ready by', approval.readyBy && localTime(approval.readyBy)],
      ['Repeats', approval.repeat.length > 0 ? daysLabel(approval.repeat) : null],
      ['Lease', leaseOf(approval)],
      [
        'Due now',
        approval.kind === 'extend' && approval.expiresAt ? fromNow(approval.expiresAt) : null,
      ],
      ['Replaced by', approval.replacedBy],
      ['Replaces', approval.mayReplace ? 'whatever it has to, without asking again' : null],
    ]),
    ...section('Changed since the earlier request', earlierLines(approval)),
    ...section('Why it needs a yes', needLines(approval)),
    ...section('Inputs', fields(inputs.map(({ name, value }) => [name, value]))),
    ...section(
      'Resources',
      columns(
        resources.map(({ path, resourceType, sizes }) => [path, resourceType, sizes.join(', ')]),
      ),
    ),
    ...section('Changes', preview ? previewLines(preview) : []),
    ...section('Estimated cost', [
      costOf(approval),
      ...resourceLines(estimate, approval.leaseSeconds ?? undefined),
    ]),
  ];
}

function earlierLines({ earlier }: ApprovalDetail): string[] {
  if (!earlier) return [];
  const { status, comment, differences } = earlier;
  return [
    ...(status === 'rejected' ? [`That one was rejected${comment ? `: ${comment}` : '.'}`] : []),
    ...(differences.length === 0
      ? ['Nothing that is shown here. A secret or a lookup may differ.']
      : fields(differences.map(({ label, before, after }) => [label, transition(before, after)]))),
  ];
}
