import { sumBy } from '@/lib/domain/collections';

/** The format is made when first used, since loading the locale would slow every command's start. */
function withDecimals(most: number): (amount: number) => string {
  const options = { style: 'currency', currency: 'USD', maximumFractionDigits: most } as const;
  let numbers: Intl.NumberFormat | undefined;
  return (amount) => (numbers ??= new Intl.NumberFormat('en-US', options)).format(amount);
}

const inCents = withDecimals(2);
const finely = withDecimals(4);
const inFull = withDecimals(10);

/** To the cent. What is less than a cent is not shown as nothing. */
export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? '<$0.01' : inCents(amount);
}

/** For a price per hour, where fractions of a cent add up. */
export function fineDollars(amount: number): string {
  if (amount > 0 && amount < 0.00005) return '<$0.0001';
  return (Math.abs(amount) < 1 ? finely : inCents)(amount);
}

/** For a rate, which is shown as it was given. */
export function exactDollars(amount: number): string {
  return inFull(amount);
}

/** Such as `+$0.0104`. */
export function changeInDollars(amount: number): string {
  return `${amount < 0 ? '−' : '+'}${fineDollars(Math.abs(amount))}`;
}

/** Drops the noise of binary fractions, so that equal sums compare equal. */
export function rounded(amount: number): number {
  return Number(amount.toFixed(8));
}

export function sumOf(amounts: (number | null)[]): number {
  return rounded(sumBy(amounts, (amount) => amount ?? 0));
}

/** Reads a price as people write it: `0.0104`, `$1,200.50`, `0,12 USD`. */
export function readDollars(text: string): number | undefined {
  const figure = figureIn(text);
  if (/^(\d+\.?\d*|\.\d+)(e-\d+)?$/i.test(figure)) return Number(figure);
  if (/^[1-9]\d{0,2}(,\d{3})+\.\d+$/.test(figure)) return Number(figure.replaceAll(',', ''));
  // `1,200` is a thousand times more to some than to others.
  const isDecimalComma = /^\d+,\d+$/.test(figure) && !/^[1-9]\d{0,2},\d{3}$/.test(figure);
  return isDecimalComma ? Number(figure.replace(',', '.')) : undefined;
}

/** The same for a sum, which has no third decimal: `2,000` is thousands, and `2.000` could be. */
export function readSum(text: string): number | undefined {
  const figure = figureIn(text);
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(figure)) return undefined;
  const isGrouped = /^[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?$/.test(figure);
  return readDollars(isGrouped ? figure.replace(/[, ]/g, '') : figure);
}

function figureIn(text: string): string {
  return text
    .normalize('NFKC')
    .trim()
    .replace(/^(US\$|USD|\$)\s*|\s*(USD|\$)$/gi, '');
}
