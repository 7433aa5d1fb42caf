import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { inProject, ROOT } from './project.js';
import { whenChanged } from './stamp.js';

export const BUNDLE_STAMP = 'dist/.stamp';

const { dependencies } = JSON.parse(readFileSync(inProject('package.json'), 'utf8'));

/** `z` brings its messages in fifty languages, which every command would have to parse. */
const onlyEnglish = {
  name: 'only-english',
  setup: (build) =>
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

/**
 * Everything but the runtime dependencies is bundled. That pins the AWS SDK's own dependencies,
 * whose newer releases drop Node 20.
 */
export const bundleOptions = {
  absWorkingDir: ROOT,
  entryPoints: {
    cli: 'lib/cli/main.ts',
    'validator-thread': 'lib/validator/thread.ts',
    'database-thread': 'lib/server/db/embedded/thread.ts',
  },
  outdir: 'dist',
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: Object.keys(dependencies),
  plugins: [onlyEnglish],
  banner: {
    js: [
      '#!/usr/bin/env node',
      "import { createRequire as createBundleRequire } from 'node:module';",
      'const require = createBundleRequire(import.meta.url);',
    ].join('\n'),
  },
  logLevel: 'warning',
};

export function bundle() {
  const inputs = ['lib', 'package.json', 'package-lock.json', 'scripts/lib/bundle.js'];
  return whenChanged({ stamp: BUNDLE_STAMP, inputs }, async () => {
    mkdirSync(inProject('dist'), { recursive: true });
    for (const file of readdirSync(inProject('dist'))) {
      if (file.endsWith('.mjs')) rmSync(inProject('dist', file));
    }
    const { build } = await import('esbuild');
    await build(bundleOptions);
    chmodSync(inProject('dist/cli.mjs'), 0o755);
  });
}
