import { pathOf, withinOf } from '@/lib/domain/lifecycle/nested';
import { STACK_RESOURCE_TYPE } from '@/lib/domain/lifecycle/stack-status';
import { shownValue } from '@/lib/domain/shown-value';
import { bareChange, dataLossOf, isDestructive, type Change } from '@/lib/domain/update/changes';
import { inputsBehind } from '@/lib/domain/update/influence';
import type { ReportedChange } from '@/lib/server/aws/change-reports';
import type { ChangeSetState } from '@/lib/server/aws/change-sets';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { readContents, withFates } from '@/lib/server/services/teardown/contents';
import type { Turn } from './prepare';

const MAX_PROPERTIES = 50;

/** What a change set and those nested in it list, with the inputs behind each and no secret in the clear. */
export async function listedChanges(turn: Turn, changeSet: ChangeSetState): Promise<Change[]> {
  return explained(turn, await reportsOf(turn, changeSet, withinOf(turn.stack.key)));
}

/** All that goes with a stack which the new version no longer has. */
export async function removalsOf(turn: Turn): Promise<Change[]> {
  const { arn, key } = turn.stack;
  return explained(turn, arn ? await goingWith(turn, arn, withinOf(key)) : []);
}

async function reportsOf(
  turn: Turn,
  changeSet: ChangeSetState,
  within: string | undefined,
): Promise<ReportedChange[]> {
  const reports: ReportedChange[] = [];
  for (const listed of await changeSet.changes()) {
    const report = { ...listed, within };
    reports.push(
      ...(report.resourceType === STACK_RESOURCE_TYPE ? await withNested(turn, report) : [report]),
    );
  }
  return reports;
}

async function withNested(turn: Turn, report: ReportedChange): Promise<ReportedChange[]> {
  const { action, physicalId, changeSetArn, fate } = report;
  if (action === 'remove')
    return [
      report,
      ...(physicalId && fate !== 'retained'
        ? await goingWith(turn, physicalId, pathOf(report))
        : []),
    ];
  const nested = changeSetArn ? await turn.cloud.changeSets.describe(changeSetArn) : undefined;
  // Where AWS does not look inside, anything in it may be replaced.
  if (nested?.status !== 'ready' && nested?.status !== 'empty')
    return [action === 'modify' ? { ...report, action: 'replace', conditional: true } : report];
  const inner = nested.status === 'ready' ? await reportsOf(turn, nested, pathOf(report)) : [];
  // AWS lists a nested stack whether or not anything in it changes.
  const isIdle = action === 'modify' && inner.length === 0 && report.properties.length === 0;
  return isIdle ? [] : [report, ...inner];
}

async function goingWith(
  { cloud }: Turn,
  stackArn: string,
  within: string | undefined,
): Promise<ReportedChange[]> {
  const contents = await withFates(cloud, await readContents(cloud, stackArn, within));
  return contents.map((resource) => ({
    ...bareChange('remove', resource),
    physicalId: resource.physicalId || null,
    fate: resource.fate,
    parameters: [],
    references: [],
    changeSetArn: undefined,
  }));
}

function explained({ row, stack, secrets, mask }: Turn, reports: ReportedChange[]): Change[] {
  const inputs = inputsBehind(
    reports,
    withinOf(stack.key),
    jsonColumn(row.preview, 'briefing').influence,
  );
  return reports.map(
    ({ fate, parameters, references, changeSetArn, physicalId, properties, ...change }) => ({
      ...change,
      physicalId: physicalId && mask(physicalId),
      properties: properties.slice(0, MAX_PROPERTIES).map((property) => ({
        ...property,
        before: shownValue(property.path, property.before, secrets),
        after: shownValue(property.path, property.after, secrets),
      })),
      inputs: inputs.get(pathOf(change)) ?? [],
      follows: references.map((logicalId) => pathOf({ ...change, logicalId })),
      dataLoss: isDestructive(change) ? dataLossOf(change, fate) : null,
    }),
  );
}
