import type { Bill } from './bill';
import { sumOf } from './dollars';
import type { Line } from './price';

type TaggedRate = { key: string; value: string; hourly: number };

/** What the ledger keeps of a priced bill. `lines` are in the bill's order. */
export function spanRateOf(bill: Bill, lines: Line[], asleep: boolean) {
  const rates = lines.map((line) => (asleep ? line.asleepHourly : line.hourly));
  const tagged = new Map<string, TaggedRate>();
  bill.forEach(({ tags }, index) => {
    const rate = rates[index];
    if (!rate) return;
    for (const [key, value] of tags) {
      const id = JSON.stringify([key, value]);
      tagged.set(id, { key, value, hourly: sumOf([rate, tagged.get(id)?.hourly ?? 0]) });
    }
  });
  const unpriced = lines.filter(({ parts }) =>
    parts.some(({ pricing, sleeps }) => pricing === 'unpriced' && !(asleep && sleeps)),
  );
  return { hourly: sumOf(rates), unpriced: unpriced.length, tagged: [...tagged.values()] };
}
