const LARGEST = 1_000_000_000;
const RULE = 'Give US dollars, such as 500 or 0.25.';

/** US dollars as someone typed them, or why they will not do. */
export function readAmount(
  text: string,
): { value: number; fault?: undefined } | { value?: undefined; fault: string } {
  const bare = text.normalize('NFKC').replace(/^\s*(US\$|USD|\$)|(USD|\$)\s*$/gi, '').trim();
  if (/^\d+,\d{1,2}$/.test(bare)) return { fault: `Write cents after a point, not a comma. ${RULE}` };
  if (!/^((\d+|[1-9]\d{0,2}([, ]\d{3})+)(\.\d*)?|\.\d+)$/.test(bare)) return { fault: RULE };
  const value = Number(bare.replace(/[, ]/g, ''));
  return value <= LARGEST ? { value } : { fault: `That is too much. ${RULE}` };
}
