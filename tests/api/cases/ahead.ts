import { beforeAll } from 'vitest';
import { shareWithCast } from '../matrix';

export function aheadCases({ portal, cast, queue }) {
  const extra = { params: { name: 'extra' } };
  const booked = { params: { ref: '' } };
  const empty = { blueprint: 'queue', size: 0 };
  beforeAll(() => portal.api.putPool({ params: { name: 'shown' }, body: empty }));

  async function book() {
    const body = { blueprint: 'server', readyBy: 'in 2d' };
    booked.params.ref = (
      await cast.owner.api.putEnvironment({ params: { ref: 'booked' }, body })
    ).id;
    await shareWithCast(cast, booked.params.ref);
    return { ...booked, body: { readyBy: 'in 3d' } };
  }

  return {
    endpoints: {
      putPool: { rule: 'admin', request: { ...extra, body: empty }, audit: 'pool.add' },
      listPools: { rule: 'anyone' },
      getPool: { rule: 'admin', request: extra },
      removePool: { rule: 'admin', request: extra, audit: 'pool.remove' },
      planBooking: { rule: 'developer', request: { ...queue, body: { readyBy: 'in 2d' } } },
      moveBooking: { rule: 'manage', request: book, audit: 'environment.move_booking' },
      cancelBooking: { rule: 'manage', request: booked, audit: 'environment.drop' },
    },
    pages: {
      '/pools': 'admin',
      '/add-pool': 'admin',
      '/pools/[name]': 'admin',
      '/pools/[name]/edit': 'admin',
    },
    open: [],
  };
}
