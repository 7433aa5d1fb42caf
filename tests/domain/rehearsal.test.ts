import { expect, test } from 'vitest';
import { nextNight } from '@/lib/domain/rehearsal/nightly';
import { deletionOf } from '@/lib/domain/rehearsal/run';

test.each([
  ['later today', '2027-01-10T00:00:00Z', '2027-01-10T01:30:00.000Z'],
  ['that has just come', '2027-01-10T01:30:00Z', '2027-01-11T01:30:00.000Z'],
  ['that the clocks skip', '2027-03-27T12:00:00Z', '2027-03-28T01:30:00.000Z'],
  ['that the clocks repeat', '2027-10-30T12:00:00Z', '2027-10-31T00:30:00.000Z'],
  ['between its two occurrences', '2027-10-31T00:30:01Z', '2027-11-01T01:30:00.000Z'],
])('a nightly time %s', (_, now, next) => {
  expect(nextNight('02:30', 'Europe/Berlin', new Date(now)).toISOString()).toBe(next);
});

test('only what should have gone makes a deletion fail', () => {
  const line = (logicalId, type, outcome) => ({
    stack: 'app',
    logicalId,
    resourceType: `AWS::${type}`,
    outcome,
  });
  const worker = line('Worker', 'Lambda::Function', 'deleted');
  expect(deletionOf(true, [worker])).toBe('clean');
  expect(deletionOf(false, [worker])).toBe('failed');
  expect(deletionOf(true, [worker, line('Files', 'S3::Bucket', 'retained')])).toBe('leaves');
  expect(deletionOf(true, [worker, line('Worker', 'Logs::LogGroup', 'remaining')])).toBe('leaves');
  expect(deletionOf(true, [worker, line('Logs', 'Logs::LogGroup', 'remaining')])).toBe('failed');
});
