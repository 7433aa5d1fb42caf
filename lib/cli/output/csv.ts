import { escapeControls } from './text';

/** A file gets the very bytes, and a terminal what it can safely show. */
export async function printCsv(answer: Response): Promise<void> {
  const bytes = Buffer.from(await answer.arrayBuffer());
  process.stdout.write(
    process.stdout.isTTY ? escapeControls(bytes.toString().replaceAll('\r\n', '\n')) : bytes,
  );
}
