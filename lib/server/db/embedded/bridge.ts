import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';
import * as wire from './wire';

/** A client that sits in a transaction blocks all others, so it is cut off after this long. */
const IDLE_IN_TRANSACTION_LIMIT_MS = 20_000;

/** Query, Sync and Flush: the messages after which a client waits for an answer. */
const ENDS_A_BATCH = new Set(['Q', 'S', 'H']);
const LISTEN = /^\s*(un)?listen\s+"?([^";\s]+)"?\s*;?\s*$/i;

interface Client {
  socket: Socket;
  channels: Set<string>;
  /** Set while it has the database to itself. */
  endTurn?: () => void;
  idleTimer?: NodeJS.Timeout;
}

/**
 * Serves PGlite, which has one session, to many clients. Like a transaction pooler, it lends the
 * session to one client for a whole transaction, and delivers notifications to those who listen.
 */
export async function serveOnSocket(db: PGlite, path: string): Promise<() => Promise<void>> {
  const { rows } = await db.query<{ server_version: string }>('SHOW server_version');
  const greeting = wire.greeting({
    ...rows[0],
    client_encoding: 'UTF8',
    standard_conforming_strings: 'on',
  });
  const clients = new Set<Client>();
  let lastTurn = Promise.resolve();

  function takeTurn(): Promise<() => void> {
    return new Promise((grant) => {
      lastTurn = lastTurn.then(() => new Promise((endTurn) => grant(endTurn)));
    });
  }

  async function execute(client: Client, batch: Buffer): Promise<void> {
    clearTimeout(client.idleTimer);
    client.endTurn ??= await takeTurn();
    const answers = new wire.MessageReader();
    await db.execProtocolRawStream(batch, { onRawData: (data) => answers.add(Buffer.from(data)) });

    const forClient: Buffer[] = [];
    for (let answer; (answer = answers.next());) {
      if (wire.typeOf(answer) === 'A') deliverNotification(answer);
      else forClient.push(answer);
    }
    if (client.socket.writable) client.socket.write(Buffer.concat(forClient));

    if (forClient.at(-1)?.equals(wire.READY_AND_IDLE)) {
      // Lets sockets be read between turns, or one busy client could starve the rest.
      await nextTurn();
      client.endTurn();
      client.endTurn = undefined;
    } else {
      client.idleTimer = setTimeout(() => client.socket.destroy(), IDLE_IN_TRANSACTION_LIMIT_MS);
    }
  }

  function deliverNotification(notification: Buffer): void {
    const channel = wire.textAt(notification, 9);
    for (const { channels, socket } of clients) {
      if (channels.has(channel) && socket.writable) socket.write(notification);
    }
  }

  async function serve(socket: Socket): Promise<void> {
    const client: Client = { socket, channels: new Set() };
    clients.add(client);
    for await (const batch of batchesFrom(socket, greeting)) {
      await execute(client, trackChannels(client, batch));
    }
    clients.delete(client);
    // The session is shared, so a client's open transaction and its settings must not outlive it.
    const cleanUp = client.endTurn ? [wire.SYNC, wire.query('ROLLBACK')] : [];
    for (const batch of [...cleanUp, wire.query('RESET ALL')]) await execute(client, batch);
  }

  const server = createServer((socket) => void serve(socket.on('error', () => {})));
  await once(server.listen(path), 'listening');

  return async function close() {
    server.close();
    for (const { socket } of clients) socket.destroy();
    await takeTurn();
  };
}

/** Notes who listens to what. An UNLISTEN is never passed on: it would silence every listener. */
function trackChannels({ channels }: Client, batch: Buffer): Buffer {
  if (wire.typeOf(batch) !== 'Q') return batch;
  const statements = wire
    .textAt(batch, 5)
    .split(';')
    .filter((statement) => statement.trim());
  const commands = statements.map((statement) => LISTEN.exec(statement));
  let unlistens = false;
  for (const [, un, channel = ''] of commands.filter((command) => command !== null)) {
    if (!un) channels.add(channel);
    else if (channel === '*') channels.clear();
    else channels.delete(channel);
    unlistens ||= Boolean(un);
  }
  return unlistens ? wire.query('') : batch;
}

/** Greets a client, then gives its messages in the batches that it expects an answer to. */
async function* batchesFrom(socket: Socket, greeting: Buffer): AsyncGenerator<Buffer> {
  const reader = new wire.MessageReader();
  let greeted = false;
  let batch: Buffer[] = [];
  try {
    for await (const chunk of socket) {
      reader.add(chunk as Buffer);
      for (let message; (message = reader.next(greeted));) {
        if (!greeted) {
          const request = message.readInt32BE(4);
          if (request === wire.CANCEL_REQUEST) return;
          greeted = request !== wire.SSL_REQUEST && request !== wire.GSS_REQUEST;
          socket.write(greeted ? greeting : 'N');
        } else if (!wire.isRequest(message)) {
          // Terminate is one of these.
          return;
        } else {
          batch.push(message);
          if (!ENDS_A_BATCH.has(wire.typeOf(message))) continue;
          yield Buffer.concat(batch);
          batch = [];
        }
      }
    }
  } catch {
    // A broken connection ends like a closed one.
  }
}
