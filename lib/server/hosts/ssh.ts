import { once } from 'node:events';
import { promisify } from 'node:util';
import type { Client, ClientChannel } from 'ssh2';
import type { Resolver } from './resolve';
import { HostTrouble, unreachable } from './trouble';
import type { KeyPair, Shell, SshLogin } from './types';

const PACE = { sendCharacters: 2_000_000, readBytes: 128_000, waitSeconds: 2, isEager: true };
const CONNECT_MS = 15_000;
const SCRIPT_MS = 60_000;
/** Past what any of our scripts prints. */
const MAX_PRINTED = 400_000;
const AS_ROOT = `sh -c 'if [ "$(id -u)" = 0 ]; then exec sh -s; else exec sudo -n sh -s; fi'`;

/** Most installations never need it. */
const library = async () => (await import('ssh2')).default;

/** EC2 takes RSA for every image, and 2,048 bits is what it makes itself. */
export async function makeKeyPair(): Promise<KeyPair> {
  const { utils } = await library();
  return new Promise((resolve, reject) =>
    utils.generateKeyPair('rsa', { bits: 2048 }, (error, keys) =>
      error ? reject(error) : resolve({ publicKey: keys.public.trim(), privateKey: keys.private }),
    ),
  );
}

/** It connects when first used, and again after a failure. */
export function openSsh(resolve: Resolver, login: SshLogin): Shell {
  let client: Client | undefined;
  function close(): void {
    client?.destroy();
    client = undefined;
  }
  return {
    pace: PACE,
    close,
    async run(script, signal) {
      const timer = setTimeout(close, CONNECT_MS + SCRIPT_MS);
      signal.addEventListener('abort', close);
      try {
        if (!client) {
          client = new (await library()).Client();
          await connect(client, await resolve(login.address), login);
        }
        return await execute(client, login.sudo ? AS_ROOT : 'sh -s', script);
      } catch (error) {
        close();
        throw unreachable(`${login.address}:${login.port}`, error);
      } finally {
        clearTimeout(timer);
        signal.removeEventListener('abort', close);
      }
    },
  };
}

function connect(client: Client, host: string, login: SshLogin): Promise<void> {
  const { address, port, user: username, privateKey } = login;
  return new Promise((resolve, reject) => {
    client
      .on('ready', resolve)
      .on('close', () => reject(new Error('The connection was closed.')))
      .on('error', (error) =>
        reject(
          error.level === 'client-authentication'
            ? new HostTrouble(
                'login',
                `${address} does not let the user ${username} in with the environment's key.`,
              )
            : error,
        ),
      )
      .connect({
        host,
        port,
        username,
        privateKey,
        readyTimeout: CONNECT_MS,
        hostVerifier(key: Buffer, answer: (isTrusted: boolean) => void) {
          const type = key.subarray(4, 4 + key.readUInt32BE()).toString();
          login.trusts(`${type} ${key.toString('base64')}`).then((isTrusted) => {
            if (!isTrusted)
              reject(
                new HostTrouble(
                  'host_key',
                  `${address} shows another host key than the instance's.`,
                ),
              );
            answer(isTrusted);
          }, reject);
        },
      });
  });
}

async function execute(client: Client, command: string, script: string) {
  const channel = await promisify<string, ClientChannel>(client.exec.bind(client))(command);
  const printed = { stdout: '', stderr: '' };
  for (const [name, stream] of [
    ['stdout', channel],
    ['stderr', channel.stderr],
  ] as const) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      if (printed[name].length < MAX_PRINTED) printed[name] += text;
    });
  }
  channel.end(script);
  const [code] = (await once(channel, 'close')) as [number | null | undefined];
  if (typeof code !== 'number') throw new Error('The connection was lost.');
  return printed;
}
