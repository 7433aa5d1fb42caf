import { print } from '../output/print';
import { harmless } from '../output/text';
import type { Portal } from '../remote';

/** With --json, stdout holds nothing but the JSON. */
export function progressStream({ json }: Portal): NodeJS.WriteStream {
  return json ? process.stderr : process.stdout;
}

export function announce(portal: Portal, text: string): void {
  print(harmless(text), progressStream(portal));
}
