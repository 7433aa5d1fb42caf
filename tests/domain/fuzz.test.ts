import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readBlueprint } from '@/lib/domain/blueprint/files';
import { checkBlueprint } from '@/lib/domain/checks/check-blueprint';
import { namesIn, tokensIn } from '@/lib/domain/compose/references';
import { FUZZING } from '../support/fuzzing';
import { ROOT } from '../support/paths';

const SPLINTERS = [
  ...[
    '{{',
    '}}',
    '{{ inputs.',
    '{{ resources.Node[',
    '[*]',
    '[0..99999]',
    '{{!',
    '${',
    '${!',
    '{{resolve:',
  ],
  ...[
    '{',
    '}',
    '[',
    ']',
    ',',
    ':',
    ': ',
    '- ',
    '? ',
    '|',
    '>',
    '#',
    '"',
    "'",
    '\\',
    '.',
    '..',
    '/',
  ],
  ...[
    '&a ',
    '*a',
    '<<: *a',
    '!Ref ',
    '!Sub ',
    '!If ',
    '!!set ',
    '---\n',
    '%YAML 1.1\n',
    '~',
    '__proto__',
    'constructor',
  ],
  ...['\n', '\r', '\t', '  ', '\0', '\ufeff', '\u2028', '\ud800', '-1', '1e999', '0x1f'],
];
const splinter = fc.constantFrom(...SPLINTERS);
const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat(1_000_000)),
    cut: fc.constantFrom(0, 0, 1, 5, 60),
    put: fc.oneof(splinter, fc.constant('')),
  }),
  { minLength: 1, maxLength: 3 },
);

function starter(slug: string): Record<string, string> {
  const entries = readdirSync(join(ROOT, 'blueprints', slug), {
    recursive: true,
    withFileTypes: true,
  });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [path.split(`/${slug}/`).at(-1), readFileSync(path, 'utf8')]),
  );
}

describe('a damaged blueprint', () => {
  it.each([
    ['queue-worker', 'template.yaml'],
    ['mcollective-demo', 'template.yaml'],
    ['mcollective-demo', 'blueprint.yaml'],
    ['cassandra-cluster', 'blueprint.yaml'],
  ])('gets findings that can be read, and no crash: %s/%s', (slug, path) => {
    const files = starter(slug);
    const property = fc.property(edits, (all) => {
      const text = all.reduce((whole, { at, cut, put }) => {
        const start = at % whole.length;
        return whole.slice(0, start) + put + whole.slice(start + cut);
      }, files[path]);
      const { contents, findings = checkBlueprint(contents) } = readBlueprint({
        ...files,
        [path]: text,
      });
      expect(Boolean(contents) || findings.length > 0).toBe(true);
      for (const { message } of findings)
        expect(message).not.toMatch(/undefined|\[object|Cannot read/);
    });
    fc.assert(property, FUZZING);
  });
});

it('cuts any text into references that lie in order, and reads the names of each', () => {
  const text = fc
    .array(fc.oneof(splinter, fc.constantFrom('index', 'Node', '1')), { maxLength: 30 })
    .map((parts) => parts.join(''));
  const property = fc.property(text, (whole) => {
    let from = 0;
    for (const token of tokensIn(whole)) {
      expect(token.start).toBeGreaterThanOrEqual(from);
      expect(whole.slice(token.start, token.end)).toMatch(/^\{\{/);
      if ('text' in token) expect(namesIn(token.text).names).not.toEqual([]);
      from = token.end;
    }
  });
  fc.assert(property, { ...FUZZING, numRuns: FUZZING.numRuns * 20 });
});
