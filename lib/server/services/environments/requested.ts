import type { PutEnvironment } from '@/lib/contracts/environments';
import type { Prisma, Target } from '@/lib/generated/prisma/client';
import { invalidField } from '@/lib/server/core/errors';
import type { Tx } from '@/lib/server/db/client';
import { findVersion, noSuchVersion, type Version } from '../blueprints/versions';
import type { Context } from '../context';
import { findTarget } from '../targets/rows';
import { refuseArchived } from './admit';

export async function requestedVersion(
  tx: Tx,
  context: Context,
  { blueprint, version: asked }: Pick<PutEnvironment, 'blueprint' | 'version'>,
): Promise<Version> {
  const number = asked === 'current' ? undefined : asked;
  const version = await findVersion(tx, context, blueprint, number);
  if (!version) {
    const field = number === undefined ? 'blueprint' : 'version';
    throw invalidField(field, `unknown_${field}`, noSuchVersion(blueprint, number));
  }
  refuseArchived(version);
  return version;
}

export async function requestedTarget(
  tx: Tx,
  name: string,
  among: Prisma.TargetWhereInput,
): Promise<Target> {
  const target = await findTarget(tx, name, among);
  if (!target) throw invalidField('target', 'unknown_target', `There is no target called ${name}.`);
  return target;
}
