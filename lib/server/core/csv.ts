import { stringify } from 'csv-stringify/sync';

/** Excel reads UTF-8 only after a byte order mark, and runs a cell that starts like a formula. */
export function csvOf(rows: unknown[][], { bom = false } = {}): string {
  return stringify(rows, {
    bom,
    escape_formulas: true,
    record_delimiter: 'windows',
    // In some locales Excel starts a new cell at one of these, whatever the quotes say.
    cast: {
      string: (text) => fitted(text.trimStart().replace(/([;\t\r\n][ "]*)(?=[=+@-])/g, "$1'")),
    },
  });
}

/** Excel holds 32,767 characters in a cell, and spills the rest into rows of their own. */
const CELL_LENGTH = 32_000;

function fitted(text: string): string {
  return text.length > CELL_LENGTH ? `${text.slice(0, CELL_LENGTH)}…` : text;
}
