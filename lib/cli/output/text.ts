/** Control characters, and those that reorder or break a line. */
const UNSAFE = /[^\P{Cc}\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out what a terminal would obey. JSON stays valid and means the same. */
export function escapeControls(text: string): string {
  return text.replace(
    UNSAFE,
    (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A copy of some data in which no text, however deep, can command a terminal. */
export function harmless<Data>(data: Data): Data {
  if (typeof data === 'string') {
    return escapeControls(data.replaceAll('\r\n', '\n').replaceAll('\t', ' ')) as Data;
  }
  if (Array.isArray(data)) return data.map(harmless) as Data;
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(harmless)) as Data;
}

export function oneLine(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}
