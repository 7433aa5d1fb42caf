import { USER_DATA_PATHS } from '@/lib/domain/checks/user-data-paths';
import { entryOf, type TemplateValue } from '@/lib/domain/template/types';
import type { StackDeclaration } from './declarations';
import type { Draft } from './draft';
import { isExpression, type Piece } from './pieces';
import type { Scope } from './resolve/asked';
import { readScriptFile, valuesFor, type Script } from './script';
import { noSuch, type Setting } from './setting';
import { insideSingleQuotes, QUOTE_IN_QUOTES } from './shell';

interface UserData {
  /** Its place in the resource. */
  path: string[];
  script: Script;
}

/** What cloud-init or Windows acts on. They pass over anything else in silence. */
const RUNNABLE =
  /^(#!|#cloud-|#include|#part-|## template|Content-Type:|MIME-Version:|\s*<(powershell|script)>|version:|\[settings)/;

/** The scripts that the manifest gives a stack's resources, by logical id. */
export function userDataOf(setting: Setting, { file, at, settings }: StackDeclaration) {
  const scripts = new Map<string, UserData>();
  for (const [id, written] of Object.entries(settings.userData ?? {})) {
    const where = [...at, 'userData', id];
    const resource = file.resources.find(({ logicalId }) => logicalId === id);
    const path = entryOf(USER_DATA_PATHS, resource?.type ?? '');
    if (!path || path.includes('*')) {
      const names = file.resources.map(({ logicalId }) => logicalId);
      const words = resource
        ? { message: `${id} is an ${resource.type}, which takes no script.` }
        : noSuch(`${file.path} has no resource`, id, names);
      setting.atKey(where, { code: 'manifest_mismatch', ...words });
      continue;
    }
    const script = readScriptFile(setting, written, where);
    if (!script) continue;
    if (!RUNNABLE.test(script.head + script.body)) {
      const message =
        'An instance would not run this, since its first line does not say what it is.';
      setting.report(
        script.locate({
          code: 'manifest_script',
          message,
          suggestion: 'Start it with #!/bin/bash',
        }),
      );
    }
    scripts.set(id, { path: ['Properties', ...path.split('.')], script });
  }
  return scripts;
}

/** The script for one resource, a line to an item. `Fn::Sub` would take the shell's `${VAR}` for its own. */
export function userDataFor(
  setting: Setting,
  draft: Draft,
  script: Script,
  scope: Scope,
): TemplateValue {
  const assignments = valuesFor(setting, script, scope).flatMap(({ name, pieces }) => [
    `${name}='`,
    ...pieces.map((piece) => quoted(piece, draft)),
    "'\n",
  ]);
  const parts: TemplateValue[] = [];
  for (const part of [script.head, ...assignments, ...script.body.split(/(?<=\n)/)]) {
    const last = parts.at(-1);
    const continues = typeof last === 'string' && typeof part === 'string' && !last.endsWith('\n');
    if (continues) parts.splice(-1, 1, last + part);
    else parts.push(part);
  }
  return { 'Fn::Base64': { 'Fn::Join': ['', parts] } };
}

/** For between single quotes. Where only CloudFormation has the value, it does the escaping. */
function quoted(piece: Piece, draft: Draft): TemplateValue {
  if (typeof piece === 'string') return insideSingleQuotes(piece);
  const value = draft.expressionOf(piece);
  if (isExpression(piece) && piece.isPlain) return value;
  return { 'Fn::Join': [QUOTE_IN_QUOTES, { 'Fn::Split': ["'", value] }] };
}
