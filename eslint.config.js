import js from '@eslint/js';
import next from '@next/eslint-plugin-next';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

export const TYPED_FILES = ['{app,components,lib}/**/*.{ts,tsx}'];

const AWS_SDK = '@(aws-sdk|smithy)/';
const NEXT = '(next|next-auth|server-only)(/|$)';

/**
 * Lets `files` import, of the project's own code, only their own folder and the `allowed` ones.
 * Packages are free but for the `banned` patterns.
 */
function layer(files, allowed, banned = [AWS_SDK, NEXT]) {
  const patterns = [
    {
      regex: `^@/(?!(${allowed.join('|')})(/|$))`,
      message: 'See "Layers" in docs/architecture.md.',
    },
    { regex: '^\\.\\./\\.\\./', message: 'Import other folders through "@/".' },
    ...banned.map((name) => ({ regex: `^${name}`, message: 'This layer may not use it.' })),
  ];
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const SHARED = ['lib/domain', 'lib/contracts'];
const BASE = [...SHARED, 'lib/generated', 'lib/server/(core|db)'];
const SERVICES = [...BASE, 'lib/server/(aws|auth|git|hosts|services)', 'lib/validator/types'];

export default defineConfig(
  globalIgnores(['.next', '.cache', 'dist', 'lib/generated', 'next-env.d.ts']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: TYPED_FILES,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  {
    files: ['{app,components}/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended, next.configs.recommended],
  },
  layer(['lib/domain/**'], ['lib/domain'], [AWS_SDK, NEXT, 'node:']),
  layer(['lib/contracts/**'], SHARED, [AWS_SDK, NEXT, 'node:']),
  layer(['lib/client/**'], SHARED, [AWS_SDK, NEXT, 'node:']),
  layer(['lib/simulator/**'], ['lib/simulator', 'lib/domain/template', 'lib/generated/spec']),
  layer(
    ['lib/validator/**'],
    [...SHARED, 'lib/validator', 'lib/generated/shapes', 'lib/server/core'],
  ),
  layer(['lib/server/{core,db,git,hosts}/**'], BASE),
  layer(['lib/server/aws/**'], BASE, [NEXT]),
  layer(['lib/server/auth/**'], BASE, [AWS_SDK]),
  layer(['lib/server/services/**'], SERVICES),
  layer(['lib/server/jobs/**'], [...SERVICES, 'lib/server/jobs']),
  layer(['lib/server/http/**'], [...SERVICES, 'lib/server/http'], [AWS_SDK]),
  layer(
    ['lib/server/launcher/**'],
    [...SHARED, 'lib/server', 'lib/simulator', 'lib/local', 'lib/validator', 'package.json'],
    [AWS_SDK],
  ),
  layer(
    ['lib/cli/**'],
    [
      ...SHARED,
      'lib/cli',
      'lib/client',
      'lib/local',
      'lib/validator/(validator|types|secrets|given-inputs)',
      'package.json',
    ],
  ),
  {
    // These commands run the server, or a part of it, instead of calling it.
    files: ['lib/cli/commands/{start,simulator,backup,sign-in}.ts'],
    rules: { 'no-restricted-imports': 'off' },
  },
  layer(['components/**'], [...SHARED, 'lib/client', 'components'], [AWS_SDK, 'node:']),
  layer(
    ['app/**'],
    [...SHARED, 'lib/client', 'lib/server/(http|services)', 'components', 'app'],
    [AWS_SDK],
  ),
);
