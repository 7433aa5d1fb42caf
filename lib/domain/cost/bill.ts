/** One thing that a resource is charged for. */
export type Charge = { what: string; note?: string } & (
  | {
      kind: 'rated';
      key: string;
      /** How many of the rate's unit. */
      quantity: number;
      /** Whether it ends while the environment sleeps. */
      sleeps?: boolean;
    }
  | { kind: 'usage' | 'unknown' }
);

/** A resource without charges is free. */
export type BillItem = {
  /** Its logical id, after those of the stacks that it is in. */
  resource: string;
  resourceType: string;
  charges: Charge[];
  tags: [key: string, value: string][];
};

/** What a revision is charged for, whatever the rates are. It holds no secret. */
export type Bill = BillItem[];

/** The `resourceType` of an item that stands for what cannot be evaluated. */
export const UNEVALUATED = 'Template';

export function rated(what: string, key: string, quantity = 1, note?: string): Charge {
  return { kind: 'rated', what, key: key.toLowerCase(), quantity, note };
}

export function byUsage(what: string): Charge {
  return { kind: 'usage', what };
}

export function unknown(what: string, note: string): Charge {
  return { kind: 'unknown', what, note };
}

export function unevaluated(resource: string, what: string, note: string): BillItem {
  return { resource, resourceType: UNEVALUATED, charges: [unknown(what, note)], tags: [] };
}

export function whileAwake(charges: Charge[]): Charge[] {
  return charges.map((each) => (each.kind === 'rated' ? { ...each, sleeps: true } : each));
}

export function times(count: number, charges: Charge[]): Charge[] {
  return charges.map((each) =>
    each.kind === 'rated' ? { ...each, quantity: each.quantity * count } : each,
  );
}
