import type { Blueprint } from '@/lib/contracts/blueprints';
import type { Found } from '@/lib/contracts/environments';
import type { SyncedBlueprint } from '@/lib/contracts/sources';
import type { ActionRecord } from '@/lib/domain/actions/record';
import type { ResolvedParameter } from '@/lib/domain/blueprint/compile';
import type { CompiledStack } from '@/lib/domain/blueprint/compile-stacks';
import type { BlueprintFiles } from '@/lib/domain/blueprint/files';
import type { Bill } from '@/lib/domain/cost/bill';
import type { StackDrift } from '@/lib/domain/drift';
import type { Finding } from '@/lib/domain/finding';
import type { Footprint } from '@/lib/domain/guardrails/footprint';
import type { Limits } from '@/lib/domain/guardrails/rule';
import type { Task } from '@/lib/domain/hosts/task';
import type { Cause } from '@/lib/domain/lifecycle/cause';
import type { StackOutput } from '@/lib/domain/lifecycle/stack';
import type { Choices } from '@/lib/domain/notices/kinds';
import type { PoolHours } from '@/lib/domain/pools/plan';
import type { Moves } from '@/lib/domain/sleep/addresses';
import type { Schedule } from '@/lib/domain/sleep/schedule';
import type { Addresses, Capacity } from '@/lib/domain/sleep/sleepers';
import type { Outlook } from '@/lib/domain/timeline/outlook';
import type { JobPlan } from '@/lib/domain/timeline/plan';
import type { Stall } from '@/lib/domain/timeline/stalls';
import type { Briefing } from '@/lib/domain/update/briefing';
import type { Change } from '@/lib/domain/update/changes';

/** What each JSON column holds. Prisma types them all alike. */
interface JsonColumns {
  files: BlueprintFiles;
  resourceTypes: Blueprint['resourceTypes'];
  findings: Finding[];
  synced: SyncedBlueprint[];
  parameters: ResolvedParameter[];
  compiled: CompiledStack[];
  found: Found[];
  spec: Task;
  tags: Record<string, string>;
  outputs: StackOutput[] | null;
  cause: Cause | null;
  result: Cause;
  outlook: Outlook | null;
  stalls: Stall[];
  tasks: JobPlan;
  details: Record<string, unknown>;
  choices: Choices;
  schedule: Schedule | null;
  moves: Moves;
  capacity: Capacity | null;
  addresses: Addresses | null;
  briefing: Briefing;
  changes: Change[];
  uploaded: [path: string, url: string][];
  checked: StackDrift[];
  action: ActionRecord | null;
  limits: Limits;
  inputs: Record<string, string>;
  values: Record<string, string>;
  hours: PoolHours | null;
  footprint: Footprint;
  items: Bill;
}

export function jsonColumn<Column extends keyof JsonColumns>(
  row: Record<NoInfer<Column>, unknown>,
  column: Column,
): JsonColumns[Column] {
  return row[column] as JsonColumns[Column];
}
