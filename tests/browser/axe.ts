import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from 'vitest';
import { until } from '../support/until';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

async function seriousViolations(page) {
  const violations = await page.evaluate(() => {
    // A rule's impact is that of all its violations, so the lesser rules need not run.
    const lesser = window.axe._audit.rules.filter(({ impact }) => /minor|moderate/.test(impact));
    const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
    return window.axe
      .run({ resultTypes: ['violations'], selectors: false, rules })
      .then((results) => results.violations);
  });
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Checks the light theme on a desk, and the dark one on a phone. */
export async function expectAccessible(page) {
  await page.getByRole('heading').first().waitFor();
  // Next streams the title, so after a refresh it can come later than the content.
  await until(() => page.title());
  await page.evaluate(AXE);
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 900 });
    const where = `${page.url()} in ${colorScheme}`;
    expect.soft(await seriousViolations(page), where).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), where)
      .toBeLessThanOrEqual(width);
  }
  await page.setViewportSize({ width: 1280, height: 900 });
}
