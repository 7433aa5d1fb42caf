import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { slowRunMs } from '@/lib/domain/bookings/lead';
import { nextMoment, readMoment, shortestGap } from '@/lib/domain/bookings/time';
import { opening, pauseMs, planPool, suggestedSize } from '@/lib/domain/pools/plan';
import { expectedMs } from '@/lib/domain/timeline/forecast';
import { choresOf, withEstimates } from '@/lib/domain/timeline/plan';

/** A Friday, two days before Europe's clocks go forward. */
const NOW = new Date('2027-03-26T12:00:00Z');
const WEEK = ['mon', 'tue', 'wed', 'thu', 'fri'];
const read = (text, days?) => readMoment(text, 'Europe/Berlin', NOW, days);

describe('a booked time', () => {
  it('without a year is in the next one, if that is near', () => {
    expect(readMoment('Jan 5 9am', 'UTC', new Date('2026-12-31T12:00Z'))).toMatchObject({
      at: new Date('2027-01-05T09:00Z'),
    });
  });

  it.for([
    ['2027-03-27 09:00', '2027-03-27T08:00'],
    ['2027-03-27T09:00', '2027-03-27T08:00'],
    [' 2027-03-27\u00a009:00:00 ', '2027-03-27T08:00'],
    ['２０２７-03-27 9am', '2027-03-27T08:00'],
    ['Tomorrow at 9 AM', '2027-03-27T08:00'],
    ['9am', '2027-03-27T08:00'],
    ['today 17:30', '2027-03-26T16:30'],
    ['Monday, 9:00', '2027-03-29T07:00'],
    ['fri 9am', '2027-04-02T07:00'],
    ['Apr 5 9am', '2027-04-05T07:00'],
    ['Monday, 5th of April 2027 at 14:30', '2027-04-05T12:30'],
    ['9 am on Sept. 1', '2027-09-01T07:00'],
    ['jan 5 2028 9am', '2028-01-05T08:00'],
    ['17:30 today', '2027-03-26T16:30'],
    ['9:00 am', '2027-03-27T08:00'],
    ['in 1h 30m', '2027-03-26T13:30'],
    ['2027-03-27T09:00:00-05:00', '2027-03-27T14:00'],
    ['2027-03-27T09:00:00.000Z', '2027-03-27T09:00'],
  ])('reads %s', ([text, expected]) => {
    expect(read(text)).toMatchObject({ at: new Date(`${expected}Z`), note: null });
  });

  it.for([
    ['03/04/2027 9:00', 'put the year first'],
    ['tomorrow 9', 'am or pm'],
    ['2027-02-30 09:00', 'no such date'],
    ['2027-03-27', 'Give a time'],
    ['Apr 31 9am', 'no such date'],
    ['Tue Apr 5 9am', 'is a Monday'],
    ['Mar 25 9am', 'add the year'],
    ['Apr 5', 'Give a time'],
    ['soon', 'Give a time'],
    ['', 'Give a time'],
  ])('refuses "%s"', ([text, words]) => {
    expect(read(text).fault).toContain(words);
  });

  it('is settled early, and says so, where the clocks skip or repeat it', () => {
    expect(read('2027-03-28 02:30')).toEqual({
      at: new Date('2027-03-28T00:30Z'),
      timeOfDay: '02:30',
      note: '02:30 on 2027-03-28 in Europe/Berlin does not exist, as the clocks go forward. It is taken as 01:30, before they do.',
    });
    expect(read('2027-10-31 02:30')).toMatchObject({
      at: new Date('2027-10-31T00:30Z'),
      note: expect.stringContaining(
        'occurs twice, as the clocks go back. The first is taken, at UTC+02:00',
      ),
    });
  });

  it('repeats by the clock on the wall', () => {
    expect(nextMoment('09:00', WEEK, 'Europe/Berlin', new Date('2027-03-26T08:00Z')).at).toEqual(
      new Date('2027-03-29T07:00Z'),
    );
    expect(read('9am', WEEK).at).toEqual(new Date('2027-03-29T07:00Z'));
    expect([WEEK, ['mon'], ['mon', 'sat']].map(shortestGap)).toEqual([1, 7, 2]);
  });

  it("is planned by a blueprint's slow runs, not its usual ones", () => {
    const samples = [...Array(18).fill(60_000), 200_000, 200_000].map((workMs) => ({
      workMs,
      waitMs: 0,
    }));
    const history = { byPath: new Map([['Queue', samples]]), byKind: new Map() };
    const work = withEstimates(
      choresOf([{ logicalId: 'Queue', resourceType: 'AWS::SQS::Queue' }], 'create'),
      'create',
      history,
      1,
    );
    expect(expectedMs({ work })).toBeCloseTo(60_000, -4);
    expect(slowRunMs(work, history, 1)).toBeCloseTo(200_000, -4);
  });
});

describe('a pool', () => {
  const POOL = { key: 'now', size: 2, maxAge: 100, isOpen: true, failures: 0, pausedUntil: null };
  const member = (id, state = 'ready', age = 0, key = 'now') => ({
    id,
    state,
    key,
    createdAt: new Date(NOW - age * 1000),
  });
  const plan = (pool, ...members) => {
    const { leaving, toLaunch } = planPool({ ...POOL, ...pool }, members, NOW);
    return [Object.fromEntries(leaving), toLaunch];
  };

  it('keeps an old member until its successor is up', () => {
    const [old, fresh] = [member('old', 'ready', 150), member('fresh')];
    expect(plan({}, old, fresh)).toEqual([{}, 1]);
    expect(plan({}, old, fresh, member('next', 'filling'))).toEqual([{}, 0]);
    expect(plan({}, old, fresh, member('next'))).toEqual([{ old: 'old' }, 0]);
    expect(plan({}, member('old', 'ready', 250), fresh)).toEqual([{ old: 'old' }, 1]);
  });

  it('tries one at a time after a failure, and ever less often', () => {
    expect(plan({ failures: 1, pausedUntil: new Date(Number(NOW) + 1) })).toEqual([{}, 0]);
    expect(plan({ failures: 1 })).toEqual([{}, 1]);
    expect(plan({ failures: 1 }, member('trial', 'filling'))).toEqual([{}, 0]);
    expect([1, 2, 3, 7, 99].map((failures) => pauseMs(failures) / 60_000)).toEqual([
      1, 2, 4, 60, 60,
    ]);
  });

  it('comes to its size in one round, whatever it holds', () => {
    const members = fc.array(
      fc.tuple(
        fc.constantFrom('ready', 'filling', 'failed', 'unhealthy', 'taken'),
        fc.constantFrom(0, 150, 250),
        fc.constantFrom('now', 'former'),
      ),
    );
    fc.assert(
      fc.property(members, fc.nat(4), fc.boolean(), (facts, size, isOpen) => {
        const all = facts.map((each, id) => member(`${id}`, ...each));
        const [leaving, toLaunch] = plan({ size, isOpen }, ...all);
        const staying = all.filter(({ id }) => !leaving[id]);
        const fresh = staying.filter(
          ({ state, createdAt }) => state === 'filling' || NOW - createdAt <= 100_000,
        );
        expect(fresh.length + toLaunch).toBe(isOpen ? size : 0);
        expect(
          staying.filter(
            ({ key, state }) => key !== 'now' || !['ready', 'filling'].includes(state),
          ),
        ).toEqual([]);
        expect(plan({ size, isOpen }, ...staying)).toEqual([{}, toLaunch]);
      }),
      { seed: 9, numRuns: 500 },
    );
  });

  it('fills ahead of its hours, and empties after them', () => {
    const hours = { days: WEEK, wakeAt: '09:00', awakeSeconds: 8 * 3600, timeZone: 'UTC' };
    const at = (time) => opening(hours, 600_000, new Date(`2027-03-26T${time}Z`));
    expect(at('08:00')).toEqual({ isOpen: false, turnsAt: new Date('2027-03-26T08:45Z') });
    expect(at('08:45')).toEqual({ isOpen: true, turnsAt: new Date('2027-03-26T17:00Z') });
    expect(at('17:00')).toEqual({ isOpen: false, turnsAt: new Date('2027-03-29T08:45Z') });
  });

  it('suggests a size by how launches bunch up, not by their number', () => {
    const hourly = Array.from({ length: 20 }, (_, hour) => hour * 3_600_000);
    const inThrees = hourly.flatMap((time) => [time, time + 1000, time + 2000]);
    expect(
      [hourly.slice(0, 4), hourly, inThrees].map((times) => suggestedSize(times, 600_000)),
    ).toEqual([null, 1, 3]);
  });
});
