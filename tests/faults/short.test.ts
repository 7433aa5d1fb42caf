import { expect, it } from 'vitest';
import { describeWith } from '../support/prerequisites';
import { runFaults } from './run';

describeWith('postgres-programs', 'a short fault run', () => {
  it('doubles, leaks and loses nothing', async () => {
    const { faults, counts } = await runFaults({
      seed: 1,
      requests: 40,
      users: 12,
      everyMs: 1000,
      rounds: 1,
    });
    expect(faults).toEqual([]);
    expect(counts).toMatchObject({ 'Postgres crashed': 1, 'Credentials expired': 1 });
    expect(counts.Launches + counts.Teardowns + (counts.Updates ?? 0)).toBe(40);
  });
});
