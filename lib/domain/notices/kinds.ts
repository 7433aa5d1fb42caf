export const NOTICE_KINDS = [
  'ready',
  'failed',
  'expiring',
  'deleted',
  'stuck',
  'admin',
  'shared',
  'approval',
  'late',
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

export const NOTICE_MEANINGS: Record<NoticeKind, string> = {
  ready: 'An environment has come up',
  failed: 'A launch, sleep or waking has failed',
  expiring: 'A lease is about to end',
  deleted: 'An environment is gone',
  stuck: 'A teardown cannot finish',
  admin: 'Something needs an admin',
  shared: 'An environment is shared with you, or handed to you',
  approval: 'A request waits for you, or yours is decided',
  late: 'A booking may not be ready in time',
};

/** Nobody can keep these out of their inbox, so that a warning always has a place to go. */
export const ALWAYS_IN_INBOX: NoticeKind[] = ['expiring', 'stuck', 'admin', 'late'];

export const INBOX = 'inbox';

export const CHANNEL_KINDS = ['email', 'slack', 'webhook'] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];

/** What someone has chosen, by the name of a channel or `inbox`. */
export type Choices = Record<string, NoticeKind[]>;

/** Somewhere that notices go, and the kinds that go there unless a user chooses others. */
export interface Route {
  name: string;
  kinds: NoticeKind[];
  locked: NoticeKind[];
}

export const INBOX_ROUTE: Route = {
  name: INBOX,
  kinds: [...NOTICE_KINDS],
  locked: ALWAYS_IN_INBOX,
};

export function chosenKinds({ name, kinds, locked }: Route, choices: Choices): NoticeKind[] {
  const chosen = Object.hasOwn(choices, name) ? choices[name] : kinds;
  return NOTICE_KINDS.filter((kind) => locked.includes(kind) || chosen?.includes(kind));
}
