import { chromium } from 'playwright-core';

/** A test's page is gone before optimizing its scripts has paid. Benchmarks run them as a user does. */
const SHORT_LIFE_FLAGS = process.env.VITEST
  ? ['--js-flags=--no-opt --no-maglev --min-semi-space-size=16 --single-threaded-gc']
  : [];

/** Chromium, kept from reaching anything but this machine. */
export function launchChromium(executablePath: string) {
  return chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-first-run',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      ...SHORT_LIFE_FLAGS,
    ],
  });
}
