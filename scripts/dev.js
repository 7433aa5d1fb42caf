import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { BUNDLE_STAMP, bundleOptions } from './lib/bundle.js';
import { generate } from './lib/generate.js';
import { refuseIfBuildInUse } from './lib/in-use.js';
import { install } from './lib/install.js';
import { inProject, start } from './lib/project.js';

refuseIfBuildInUse();
await install();
await generate();
rmSync(inProject(BUNDLE_STAMP), { force: true });

let portal;

async function stopPortal() {
  if (portal?.kill('SIGTERM')) await once(portal, 'exit');
}

// Next reloads pages by itself. A change to the server's code restarts the whole portal.
async function restartPortal({ errors }) {
  if (errors.length > 0) return;
  await stopPortal();
  portal = start(process.execPath, ['dist/cli.mjs', 'start', '--dev']);
}

const { context } = await import('esbuild');
const watcher = await context({
  ...bundleOptions,
  plugins: [
    ...bundleOptions.plugins,
    { name: 'restart-portal', setup: (build) => build.onEnd(restartPortal) },
  ],
});
await watcher.watch();

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => stopPortal().then(() => process.exit(0)));
}
