/** What a launch check does, as the portal would do it. */
export const STAGES = {
  launch: 'Launch a stack, and follow it by its token',
  update: 'Update it through a change set',
  failed_update: 'Fail an update, and see it roll back',
  failed_launch: 'Fail a launch, and find its cause',
  teardown: 'Tear a stack down, and read it afterwards by its id',
} as const;
export type StageId = keyof typeof STAGES;

/** What the portal or its simulator takes to be true of AWS, though AWS does not document it. */
export const TESTED = {
  repeated_create: 'An identical CreateStack makes no second stack',
  repeated_change_set: 'An identical CreateChangeSet succeeds again',
  repeated_execute: 'An identical ExecuteChangeSet succeeds again',
  repeated_delete: 'An identical DeleteStack succeeds, or is refused as a repeat',
  reused_token: 'Another request with a used token gets TokenAlreadyExistsException',
  token_message: 'That error says that the token "has already been used for this stack"',
  late_replay: 'A token dies with its stack, so a late CreateStack makes a new one',
  delete_cancels_create: 'DeleteStack cancels a stack that is being created',
  busy_stack: 'A stack that is being deleted refuses a change',
  force_delete: 'FORCE_DELETE_STACK is refused unless a deletion has failed',
  missing_stack: 'Deleting a stack that does not exist succeeds',
  java_patterns: "AllowedPattern has Java's \\p{Alnum}, (?i) and &&",
  listed: 'ListStacks shows a stack that is being created',
  tied_events: 'Two events of a stack can have the same time',
  budget: "AWS does not throttle at the target's rates of reads and writes",
} as const;
export type AssumptionId = keyof typeof TESTED;

const COSTS = 'It takes resources that cost money.';

/** The rest, and why no free stack can show them. */
export const UNTESTABLE: Record<string, [claim: string, why: string]> = {
  repeated_update: [
    'An identical UpdateStack is harmless',
    'The portal updates only through change sets, and its role may not call UpdateStack.',
  ],
  retry_token: [
    'A deletion that has failed needs a new token',
    'None of these resources can be made to fail its deletion. The portal always takes a new token.',
  ],
  failed_import: [
    'A stack in IMPORT_ROLLBACK_FAILED can be deleted',
    "An import's rollback cannot be made to fail.",
  ],
  expired_token: [
    'Expired credentials get HTTP 403',
    'The shortest session lasts 15 minutes. The portal goes by the code, whatever the status.',
  ],
  rollback_default: [
    'ExecuteChangeSet may turn rollback off by default',
    'The portal always asks for rollback, which the failed update shows to work.',
  ],
  replacement_without_rollback: [
    'A replacement fails while rollback is off',
    'The portal never updates with rollback off.',
  ],
  deletion_protection: [
    "A database's, instance's, load balancer's or table's own protection fails a teardown",
    COSTS,
  ],
  left_behind: ['A teardown leaves KMS keys pending deletion, and volumes that are kept', COSTS],
  user_data_size: ["UserData's 16 KB are counted before base64", COSTS],
  public_address: ["An instance's public address changes when it is stopped and started", COSTS],
  idle_session: ['An SSM session ends after 20 idle minutes', COSTS],
  price_items: [
    "The price list's items are JSON strings",
    'That is no call about a stack. Refreshing the rates tries it.',
  ],
  cost_explorer: [
    'Cost Explorer lags by a day, and needs tags to be activated',
    'Each call to it costs money, and the portal makes none.',
  ],
};

export const RESULTS = ['pending', 'held', 'not_held', 'not_testable', 'skipped'] as const;
export type Result = { result: (typeof RESULTS)[number]; detail: string | null };
export type Results = Partial<Record<StageId | AssumptionId, Result>>;

const WORDS = { pending: 'Waiting', not_testable: 'Not testable', skipped: 'Not reached' };
export const STAGE_WORDS = { ...WORDS, held: 'Passed', not_held: 'Failed' };
export const ASSUMPTION_WORDS = { ...WORDS, held: 'Held', not_held: 'Not held' };

export const LAUNCH_CHECK_STATUSES = {
  queued: 'Waiting for a worker',
  running: 'Running',
  cleaning_up: 'Deleting its stacks',
  passed: 'The check passed, and its stacks are deleted',
  failed: 'The check failed',
  stopped: 'The check was stopped, and its stacks are deleted',
} as const;
export type LaunchCheckStatus = keyof typeof LAUNCH_CHECK_STATUSES;

export const ONLY_AWS_CONFIRMS =
  'The simulator is built on these assumptions, so only AWS can confirm them.';
