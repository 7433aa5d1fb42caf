import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { refuseIfBuildInUse } from './in-use.js';
import { inProject } from './project.js';

/**
 * Runs `make` unless the contents of `inputs` are what they were when it last finished. The stamp
 * lies among the outputs, so deleting those brings a rebuild.
 */
export async function whenChanged({ stamp, inputs }, make) {
  const stampPath = inProject(stamp);
  const digest = digestOf(inputs);
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === digest) return;
  refuseIfBuildInUse();
  rmSync(stampPath, { force: true });
  await make();
  mkdirSync(dirname(stampPath), { recursive: true });
  writeFileSync(stampPath, digest);
}

export function digestOf(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) {
    hash.update(`${file}\0`).update(readFileSync(inProject(file)));
  }
  return hash.digest('hex');
}

function filesUnder(path) {
  const stats = statSync(inProject(path), { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [path];
  return readdirSync(inProject(path))
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}
