import { existsSync } from 'node:fs';
import { describe, it } from 'vitest';
import { postgresPrograms } from './own-postgres';
import { SHARED_DIR } from './paths';
import { findProgram } from './programs';

export { programPath } from './programs';
export { SHARED_DIR };

export const SSHD = '/usr/sbin/sshd';
export const NGINX = '/usr/sbin/nginx';

const NEEDS = {
  chromium: { met: () => findProgram('chromium'), lack: 'Chromium is not on PATH' },
  moto: { met: () => findProgram('moto_server'), lack: 'moto_server is not on PATH' },
  'aws-cli': { met: () => findProgram('aws'), lack: 'the AWS CLI is not on PATH' },
  ansible: { met: () => findProgram('ansible'), lack: 'ansible is not on PATH' },
  sshd: { met: () => existsSync(SSHD), lack: `there is no ${SSHD}` },
  nginx: { met: () => existsSync(NGINX), lack: `there is no ${NGINX}` },
  git: { met: () => findProgram('git'), lack: 'git is not on PATH' },
  troposphere: {
    met: () => findProgram('troposphere'),
    lack: 'troposphere-python, a Python that has Troposphere, is not on PATH',
  },
  postgres: {
    met: () => process.env.STACKLEASE_TEST_DATABASE_URL,
    lack: 'STACKLEASE_TEST_DATABASE_URL names no Postgres server',
  },
  'postgres-programs': { met: postgresPrograms, lack: "Debian's Postgres is not installed" },
  shared: {
    met: () => existsSync(SHARED_DIR),
    lack: 'there is no ../shared folder of outside test files',
  },
};

/** `describe` for a suite that needs something installed. It skips without it, but fails in CI. */
export function describeWith(need: keyof typeof NEEDS, name: string, body: () => void): void {
  const { met, lack } = NEEDS[need];
  if (met()) {
    describe(name, body);
    return;
  }
  it(name, ({ skip }) => {
    if (process.env.CI === 'true' && need !== 'shared')
      throw new Error(`CI must run this, but ${lack}.`);
    console.warn(`Skipped "${name}": ${lack}.`);
    skip(lack);
  });
}
