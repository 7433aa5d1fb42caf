import { atValue, type Remark } from '@/lib/domain/blueprint/manifest-finding';
import type { ManifestFile } from '@/lib/domain/blueprint/read-manifest';
import type { Finding } from '@/lib/domain/finding';
import { positionIn } from '@/lib/domain/template/position';
import type { TemplatePath } from '@/lib/domain/template/types';
import { inputsIn, isExpression, isFact, knownText, withFacts, type Piece } from './pieces';
import { namesIn, tokensIn, type Reference } from './references';
import { BadReference, type Scope } from './resolve/asked';
import { isKnownKind, resolve } from './resolve/resolve';
import type { Setting } from './setting';
import { asUnixText, inPlace, isCalculated, isShellScript, quotingsAt } from './shell';
import { missingFile, pathAmong } from './stack-files';

/** A value that the script takes from a variable, which is assigned below its first line. */
interface Variable {
  name: string;
  reference: Reference;
  mustBeWhole: boolean;
}

/** A script with variables in place of its references. It is the same for every host. */
export interface Script {
  /** Its first line and the rest. Without variables it is all in `body`. */
  head: string;
  body: string;
  variables: Variable[];
  locate: Locator;
}

/** Makes a finding at a reference in a script, or at the `part` of it that is at fault. */
export type Locator = (remark: Remark, reference?: Reference, part?: string) => Finding;

const REGION = 'target.region';

/** Whether a script's variable holds a secret's ARN. */
export function isSecretVariable(name: string): boolean {
  return name.startsWith('stacklease_secrets_');
}

export function inFile(file: string, text: string): Locator {
  return (remark, { start, end } = { text: '', start: 0, end: 0 }, part = '') => {
    const offset = part ? text.slice(start, end).lastIndexOf(part) : -1;
    const [from, to] = offset < 0 ? [start, end] : [start + offset, start + offset + part.length];
    const { line: endLine, column: endColumn } = positionIn(text, to);
    return { severity: 'error', file, ...positionIn(text, from), endLine, endColumn, ...remark };
  };
}

export function inManifest({ contents }: Setting, at: TemplatePath): Locator {
  const file = contents.manifestFile as ManifestFile;
  return (remark, reference, part) => atValue(file, at, remark, part ?? reference?.text);
}

/** The script in the file that the manifest names at `at`. One that is missing is reported. */
export function readScriptFile(
  setting: Setting,
  written: string,
  at: TemplatePath,
): Script | undefined {
  const { paths, scripts } = setting.contents;
  const path = pathAmong(paths, written);
  if (!path) {
    setting.atValue(at, missingFile(paths, written));
    return undefined;
  }
  const text = asUnixText(scripts.get(path) ?? '');
  return readScript(setting, text, inFile(path, text));
}

export function readScript(setting: Setting, text: string, locate: Locator): Script {
  const report = (remark: Remark, token: Reference) => setting.report(locate(remark, token));
  const tokens = tokensIn(text);
  if (!isShellScript(text)) {
    const stray = tokens.find((token) => 'text' in token && isKnownKind(token.text));
    const message =
      'References are filled in only in a shell script, and this does not start like one.';
    const suggestion = 'Start it with #!/bin/bash, and write other files from there';
    if (stray) report({ code: 'manifest_script', message, suggestion }, stray as Reference);
    return { head: '', body: text, variables: [], locate };
  }

  const start = text.indexOf('\u00a0');
  if (start >= 0) {
    const message = 'This is a no-break space (U+00A0), which the shell takes for part of a word.';
    const remark = { severity: 'warning', code: 'manifest_script', message } as const;
    report(remark, { text: '\u00a0', start, end: start + 1 });
  }

  const quotings = quotingsAt(text, tokens);
  const variables = new Map<string, Variable>();
  function variableFor(reference: Reference, mustBeWhole = false): string {
    const known = variables.get(reference.text);
    const spelt = `stacklease_${reference.text.replace('*', 'all').replace(/\W+/g, '_').replace(/_$/, '')}`;
    const isTaken = [...variables.values()].some(({ name }) => name === spelt);
    const variable = known ?? {
      name: isTaken ? `${spelt}_${variables.size}` : spelt,
      reference,
      mustBeWhole,
    };
    variables.set(reference.text, mustBeWhole ? { ...variable, reference, mustBeWhole } : variable);
    return `\${${variable.name}}`;
  }

  function filled(token: (typeof tokens)[number]): string {
    const quoting = quotings.get(token) ?? 'comment';
    if ('literal' in token) return token.literal;
    if (quoting === 'text') {
      const message = `{{ ${token.text} }} is in a here-document whose delimiter is quoted, where the shell fills nothing in.`;
      const suggestion = `Take the quotes off the delimiter, or write {{! ${token.text} }} to keep it as text`;
      report({ code: 'manifest_script', message, suggestion }, token);
    }
    if (quoting === 'stuck') {
      const sign = text[token.start - 1];
      const message = `The shell would read the ${sign} before {{ ${token.text} }} together with it.`;
      const suggestion = `Take it out, or write \\${sign} to keep it as text`;
      report({ code: 'manifest_script', message, suggestion }, token);
    }
    if (quoting === 'text' || quoting === 'comment') return text.slice(token.start, token.end);
    const value = variableFor(token, quoting === 'arithmetic' || isCalculated(text, token));
    if (!token.text.startsWith('secrets.')) return inPlace(value, quoting);
    const region = variableFor({ ...token, text: REGION });
    const fetching = `aws secretsmanager get-secret-value --region "${region}" --secret-id "${value}" --query SecretString --output text`;
    return inPlace(`$(${fetching})`, quoting);
  }

  const whole =
    tokens
      .map((token, index) => text.slice(tokens[index - 1]?.end ?? 0, token.start) + filled(token))
      .join('') + text.slice(tokens.at(-1)?.end ?? 0);
  const cut = variables.size > 0 ? whole.indexOf('\n') + 1 : 0;
  return {
    head: whole.slice(0, cut),
    body: whole.slice(cut),
    variables: [...variables.values()],
    locate,
  };
}

/** The value of each of a script's variables, for one host. */
export function valuesFor(setting: Setting, { variables, locate }: Script, scope: Scope) {
  return variables.map(({ name, reference, mustBeWhole }) => {
    let pieces: Piece[] = [{ fact: reference.text }];
    try {
      pieces = resolve(setting, reference.text, scope);
    } catch (error) {
      if (!(error instanceof BadReference)) throw error;
      setting.report(locate(error.remark, reference, error.part ?? reference.text));
    }
    const text = knownText(pieces, setting.facts);
    // In arithmetic, the shell would run what a text holds.
    if (mustBeWhole && (text === undefined ? !pieces.every(isFact) : !/^-?\d+$/.test(text))) {
      const message = `{{ ${reference.text} }} is used in arithmetic, so it must be a whole number that is known at launch.`;
      setting.report(
        locate({ code: 'manifest_script', message, input: inputsIn(pieces)[0] }, reference),
      );
    }
    const attribute = pieces.some(isExpression) && namesIn(reference.text).names.slice(2).join('.');
    if (attribute)
      setting.attributeUses.set(attribute, (remark) => locate(remark, reference, attribute));
    return { name, pieces: withFacts(pieces, setting.facts) };
  });
}
