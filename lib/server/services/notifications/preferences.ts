import type { Preferences, PutPreferences } from '@/lib/contracts/notifications';
import { chosenKinds, INBOX_ROUTE } from '@/lib/domain/notices/kinds';
import { invalidField } from '@/lib/server/core/errors';
import { recordAudit } from '@/lib/server/db/audit';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { lockKey } from '@/lib/server/db/locks';
import type { Context } from '../context';
import { followTimeZone } from './follow-time-zone';
import { routeOf } from './routes';

export async function getPreferences({ db, actor }: Context): Promise<Preferences> {
  const me = await db.principal.findUniqueOrThrow({ where: { id: actor.id } });
  const channels = await db.channel.findMany({ orderBy: [{ kind: 'asc' }, { name: 'asc' }] });
  const routes = [
    { ...INBOX_ROUTE, kind: 'inbox' as const },
    ...channels.map((channel) => ({ ...routeOf(channel), kind: channel.kind })),
  ];
  return {
    timeZone: me.timeZone,
    routes: routes.map((route) => ({
      ...route,
      kinds: chosenKinds(route, jsonColumn(me, 'choices')),
    })),
  };
}

export async function putPreferences(context: Context, request: PutPreferences) {
  const { db, actor } = context;
  const { timeZone, routes = {} } = request;
  const before = await getPreferences(context);
  const names = before.routes.map(({ name }) => name);
  const unknown = Object.keys(routes).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const message = `There is no channel called ${unknown}. Choose from ${names.join(', ')}.`;
    throw invalidField('routes', 'unknown_channel', message);
  }

  for (const { name, locked } of before.routes) {
    const kept = locked.filter(
      (kind) => Object.hasOwn(routes, name) && !routes[name]?.includes(kind),
    );
    if (kept.length > 0)
      throw invalidField(
        'routes',
        'locked_kind',
        `These cannot be turned off for ${name}: ${kept.join(', ')}.`,
      );
  }

  const kindsBefore = Object.fromEntries(before.routes.map(({ name, kinds }) => [name, kinds]));
  await db.$transaction(async (tx) => {
    await lockKey(tx, `principal:${actor.handle}`);
    const where = { id: actor.id };
    const choices = jsonColumn(await tx.principal.findUniqueOrThrow({ where }), 'choices');
    await tx.principal.updateMany({
      where,
      data: { timeZone, choices: { ...choices, ...routes } },
    });
    await recordAudit(tx, actor, 'preferences.change', actor, {
      ...request,
      before: { timeZone: before.timeZone, routes: kindsBefore },
      after: { timeZone: timeZone ?? before.timeZone, routes: { ...kindsBefore, ...routes } },
    });
  });
  if (timeZone && timeZone !== before.timeZone) await followTimeZone(context);
  return getPreferences(context);
}
