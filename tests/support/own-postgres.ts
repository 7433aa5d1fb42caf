import { execFile } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchDir } from './paths';
import { freePort } from './processes';

const DEBIAN = '/usr/lib/postgresql';

/** Where Debian keeps the server's programs. */
export function postgresPrograms(): string | undefined {
  const versions = existsSync(DEBIAN)
    ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a))
    : [];
  return versions
    .map((version) => join(DEBIAN, version, 'bin'))
    .find((bin) => existsSync(join(bin, 'initdb')));
}

/** A server of its own, which can be made to crash without harm to other tests. */
export async function startOwnPostgres(moreSettings = '') {
  const dir = scratchDir();
  chmodSync(dir, 0o777);
  const [data, port] = [join(dir, 'data'), await freePort()];
  function run(program: string, ...args: string[]) {
    const words = [join(postgresPrograms(), program), '-D', data, ...args];
    // Postgres refuses to run as root.
    const [command, ...rest] =
      process.getuid() === 0 ? ['runuser', '-u', 'postgres', '--', ...words] : words;
    return promisify(execFile)(command, rest, { cwd: dir });
  }
  const settings = `-h 127.0.0.1 -p ${port} -k ${dir} -c fsync=off -c jit=off ${moreSettings}`;
  const start = () => run('pg_ctl', '-l', join(dir, 'log'), '-o', settings, '-w', 'start');
  const crash = () => run('pg_ctl', '-m', 'immediate', '-w', 'stop');
  await run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  await start();
  return {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    restart: () => crash().then(start),
    drop: () => crash().then(() => rmSync(dir, { recursive: true })),
  };
}
