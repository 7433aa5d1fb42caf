import { expect, it } from 'vitest';
import { queueTemplate } from '../support/templates';
import { until } from '../support/until';
import { withQuickPortal } from './portal';

const { run, succeed, json, portal, publish } = withQuickPortal();

it('keeps a pool that "up" launches from, and books, moves and cancels', async () => {
  await publish('queue', queueTemplate({ seconds: 0 }));
  const inTokyo = { TZ: 'Asia/Tokyo' };
  const [booked, added] = await Promise.all([
    succeed('up later --blueprint queue --ready-by 9am --repeat weekdays', inTokyo),
    succeed('pool set queues --blueprint queue --size 1 --input Delay=5'),
  ]);
  expect(booked).toMatch(
    /later is booked on local .* 09:00 GMT\+9, for 8h\.\n.*\nRepeats: Weekdays/,
  );
  expect(added).toMatch(/Estimated while idle +usage only/);
  await until(
    () => portal().api.getPool({ params: { name: 'queues' } }),
    ({ ready }) => ready === 1,
  );

  const [near, same, other] = await Promise.all([
    succeed('up near --blueprint queue --input Delay=6 --no-wait'),
    succeed('plan later'),
    json('up later --dry-run --input Delay=7'),
  ]);
  expect(near).toContain(
    'pool queues has one ready for a launch with just: --target local --input Delay=5',
  );
  expect(same).toContain('No changes');
  expect(other).toMatchObject({
    action: 'update',
    changes: [],
    inputs: [{ name: 'Delay', after: '7' }],
  });

  const [warm, moved] = await Promise.all([
    succeed('up demo --blueprint queue --input Delay=5'),
    succeed('booking move later sat 14:30 --repeat none', inTokyo),
  ]);
  expect(warm).toContain('from the warm pool queues');
  expect(moved).toMatch(/from Sat.* 14:30 GMT\+9/);
  const [pool, cancelled, slip, twin] = await Promise.all([
    json('pool set queues --hours 8am-6pm', inTokyo),
    succeed('booking cancel later'),
    run('pool show queus'),
    succeed('pool set twin --blueprint queue --size 0 --input Delay=5'),
  ]);
  expect(twin).toContain('The pool queues has the same');
  expect(pool).toMatchObject({
    size: 1,
    inputs: { Delay: '5' },
    hours: { from: '08:00', timeZone: 'Asia/Tokyo' },
    stats: { hits: 1 },
  });
  expect(slip.stderr).toBe('There is no pool called queus. Did you mean queues?\n');
  expect(cancelled).toBe('Cancelled the booking of later.\n');
});
