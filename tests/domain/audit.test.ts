import { expect, it } from 'vitest';
import { actionsMatching } from '@/lib/domain/audit/actions';
import { changesOf, changeText } from '@/lib/domain/audit/changes';
import { readMoment } from '@/lib/domain/audit/moment';
import { sentenceOf } from '@/lib/domain/audit/sentence';

const clock = { now: new Date('2026-03-10T12:00Z'), timeZone: 'Europe/Berlin' };

it.for([
  ['7d', 'since', '2026-03-03T12:00'],
  [' 2 hours ago', 'until', '2026-03-10T10:00'],
  ['2026-03-29', 'since', '2026-03-28T23:00'],
  // The clocks go forward on that day.
  ['2026/3/29', 'until', '2026-03-29T22:00'],
  ['2026-03-10 9:30', 'until', '2026-03-10T08:30'],
  ['2026-03-10T09:30:00.000Z', 'since', '2026-03-10T09:30'],
  ['2026-03-10T09:30-05:00', 'since', '2026-03-10T14:30'],
  ...['03/10/2026', '2026-02-30', '7', '0000-01-01', 'soon'].map((text) => [
    text,
    'since',
    undefined,
  ]),
])('reads %j as %s', ([text, end, moment]) => {
  expect(readMoment(text, end, clock)?.toISOString().slice(0, 16)).toBe(moment);
});

it('takes a whole action for itself alone, and any other text as a start', () => {
  const known = ['target.add', 'team.add', 'team.add_member'];
  expect(actionsMatching('team.add', known)).toEqual(['team.add']);
  expect(actionsMatching('Team.*', known)).toEqual(['team.add', 'team.add_member']);
});

it.for([
  [{ a: 1, b: { c: [1], d: 2 } }, { b: { d: 2, c: [1, 2] }, a: 1 }, ['b.c: 1 → 1, 2']],
  [null, { on: false, none: null }, ['on: none → false']],
  ['view', null, ['view → none']],
  [undefined, undefined, []],
])('tells what differs between %j and %j', ([before, after, lines]) => {
  expect(changesOf({ before, after }).map(changeText)).toEqual(lines);
});

it.for([
  ['environment.share', { who: 'bo@example.com' }, 'Ada shared demo with bo@example.com.'],
  ['service_account.add', {}, 'Ada added the service account demo.'],
  ['pool.top_up', {}, 'Ada did “pool top up” on demo.'],
  ['refused.put_lease', { code: 'forbidden' }, 'Ada was refused “set lease” on demo: not allowed.'],
])('words %s', ([action, details, sentence]) => {
  expect(sentenceOf({ actor: { name: 'Ada' }, subject: { name: 'demo' }, action, details })).toBe(
    sentence,
  );
});
