export type Random = ReturnType<typeof seeded>;

/** The same seed draws the same faults and requests. When they meet is up to the machine. */
export function seeded(seed: number) {
  let state = ((Math.imul(seed + 1, 2_654_435_761) >>> 1) % 2_147_483_646) + 1;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return {
    chance: (share: number) => next() < share,
    between: (least: number, most: number) => least + next() * (most - least),
    oneOf: <Item>(items: Item[]) => items[Math.floor(next() * items.length)],
    /** For something that must not shift what the others draw. */
    fork: () => seeded(Math.floor(next() * 1e9)),
  };
}
