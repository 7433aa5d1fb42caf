/** The few parts of Postgres's wire protocol that the bridge must understand. */

export const SSL_REQUEST = 80_877_103;
export const GSS_REQUEST = 80_877_104;
export const CANCEL_REQUEST = 80_877_102;

export function message(type: string, body: string | Buffer = ''): Buffer {
  const header = Buffer.from(`${type}\0\0\0\0`);
  header.writeInt32BE(Buffer.byteLength(body) + 4, 1);
  return Buffer.concat([header, Buffer.from(body)]);
}

export const SYNC = message('S');
export const READY_AND_IDLE = message('Z', 'I');

export function query(sql: string): Buffer {
  return message('Q', `${sql}\0`);
}

/** What a server says to a client that needs no password. */
export function greeting(settings: Record<string, string>): Buffer {
  return Buffer.concat([
    message('R', Buffer.alloc(4)),
    ...Object.entries(settings).map(([name, value]) => message('S', `${name}\0${value}\0`)),
    message('K', Buffer.alloc(8)),
    READY_AND_IDLE,
  ]);
}

export function typeOf(bytes: Buffer): string {
  return bytes.toString('latin1', 0, 1);
}

/** Postgres's own limits on the length of each message that a client may send. */
const LONGEST: Record<string, number> = {
  Q: 2 ** 30 - 2,
  P: 2 ** 30 - 2,
  B: 2 ** 30 - 2,
  C: 10_000,
  D: 10_000,
  E: 10_000,
  H: 10_000,
  S: 10_000,
};

/** Postgres ends the session on any other, which PGlite does not survive. */
export function isRequest(bytes: Buffer): boolean {
  const length = bytes.readInt32BE(1);
  return length >= 4 && length <= (LONGEST[typeOf(bytes)] ?? 0);
}

/** The null-terminated text at `offset`. */
export function textAt(bytes: Buffer, offset: number): string {
  return bytes.toString('utf8', offset, bytes.indexOf(0, offset));
}

/** Cuts a stream of bytes into whole messages, copying a large one only once. */
export class MessageReader {
  private chunks: Buffer[] = [];
  private size = 0;

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** The next message, if it has all arrived. A connection's first ones have no type byte. */
  next(typed = true): Buffer | undefined {
    const lengthAt = typed ? 1 : 0;
    const length = this.peek(lengthAt + 4)?.readInt32BE(lengthAt);
    const bytes = length === undefined ? undefined : this.peek(lengthAt + Math.max(length, 4));
    if (!bytes) return undefined;
    this.chunks[0] = (this.chunks[0] as Buffer).subarray(bytes.length);
    this.size -= bytes.length;
    return bytes;
  }

  private peek(count: number): Buffer | undefined {
    if (this.size < count) return undefined;
    if ((this.chunks[0] as Buffer).length < count) this.chunks = [Buffer.concat(this.chunks)];
    return (this.chunks[0] as Buffer).subarray(0, count);
  }
}
