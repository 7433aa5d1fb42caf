import { stringify } from 'csv-stringify/sync';

/** Excel reads UTF-8 only after a byte order mark, and runs a cell that starts like a formula. */
export function csvOf(rows: unknown[][], { bom = false } = {}): string {
  return stringify(rows, {
    bom,
    escape_formulas: true,
    record_delimiter: 'windows',
    // In some locales Excel starts a new cell at one of these, whatever the quotes say.
    cast: { string: (text) => text.trimStart().replace(/([;\t\r\n][ "]*)(?=[=+@-])/g, "$1'") },
  });
}
