import { sourceOf } from '@/lib/domain/blueprint/plan';
import type { ManifestFile } from '@/lib/domain/blueprint/read-manifest';
import type { Draft } from '@/lib/domain/compose/draft';
import { isExpression, type Piece } from '@/lib/domain/compose/pieces';
import type { Scope } from '@/lib/domain/compose/resolve/asked';
import { resolveValue } from '@/lib/domain/compose/resolve/resolve';
import {
  inManifest,
  readScript,
  readScriptFile,
  valuesFor,
  type Script,
} from '@/lib/domain/compose/script';
import type { Setting } from '@/lib/domain/compose/setting';
import { isShellScript } from '@/lib/domain/compose/shell';
import { pathAmong } from '@/lib/domain/compose/stack-files';
import type { TemplatePath } from '@/lib/domain/template/types';
import { MINUTE } from '@/lib/domain/typed-time';
import { clip } from '@/lib/domain/words';
import { actionTaskId } from '../actions/record';
import { USUAL_ACCESS } from './access';
import { checkHostSettings, checkProfile, findHosts } from './find-hosts';
import type { ProbeSettings, StepSettings } from './settings';
import { ADDRESS, type Action, type Task } from './task';

const USUAL_SECONDS = 10 * MINUTE;
const MAX_RUNS = 1000;
const MAX_TITLE_LENGTH = 60;

/** What a task does, and how it comes by the values that it needs on a host. */
interface Work {
  action: Action;
  title: string;
  valuesIn(scope: Scope): { name: string; pieces: Piece[] }[];
}

interface Written {
  id: string;
  at: TemplatePath;
  isProbe: boolean;
  settings: Partial<StepSettings> & ProbeSettings;
}

/** A blueprint's steps, its probes and its actions. What they need of a stack is added to its outputs. */
export function composeTasks(setting: Setting, drafts: Draft[]): Task<Piece[]>[] {
  checkHostSettings(setting);
  const { steps = [], ready = [], actions = {} } = setting.contents.manifest;
  const written: Written[] = [
    ...steps.map((settings, index) => ({
      id: `step-${index + 1}`,
      at: ['steps', index],
      isProbe: false,
      settings,
    })),
    ...[ready].flat().map((settings, index) => {
      const at = Array.isArray(ready) ? ['ready', index] : ['ready'];
      return { id: `probe-${index + 1}`, at, isProbe: true, settings };
    }),
    ...Object.entries(actions).map(([name, settings]) => ({
      id: actionTaskId(name),
      at: ['actions', name],
      isProbe: false,
      settings: { ...settings, name },
    })),
  ];
  let room = MAX_RUNS;
  return written.flatMap((each) => {
    const task = taskOf(setting, drafts, each, room);
    room -= task?.runs.length ?? 0;
    return task?.runs.length ? task : [];
  });
}

function taskOf(
  setting: Setting,
  drafts: Draft[],
  written: Written,
  room: number,
): Task<Piece[]> | undefined {
  const { id, at, isProbe, settings } = written;
  const { on, name, oneAtATime = false, timeout = USUAL_SECONDS, retries = 0 } = settings;
  const work = isProbe ? probeWork(setting, written) : stepWork(setting, written);
  const hosts = on === undefined ? undefined : findHosts(setting, on, [...at, 'on']);
  if (!work || (on !== undefined && !hosts)) return undefined;
  if (hosts && 'text' in work.action) checkProfile(setting, hosts);
  const copies = hosts?.copies ?? [undefined];
  if (copies.length > room) {
    const message = `With this, steps and probes come to over ${MAX_RUNS.toLocaleString('en')} runs on hosts.`;
    setting.atKey(at, {
      code: 'manifest_count',
      message,
      input: copies[0]?.group.input,
    });
    return undefined;
  }

  const draft = drafts.find(({ stack }) => (hosts ? stack === hosts.stack : !stack.within));
  const resource = hosts?.resource.logicalId;
  const runs = copies.map((copy) => {
    const host = resource && resource + (copy?.index ?? '');
    const values = work
      .valuesIn({ place: 'step', stack: draft?.stack, resource, copy })
      .map(({ name, pieces }) => [
        name,
        pieces.map((piece) => (draft && isExpression(piece) ? draft.outputFor(piece) : piece)),
      ]);
    return {
      path: host ? `${id}.${host}` : id,
      host,
      values: Object.fromEntries(values) as Record<string, Piece[]>,
    };
  });
  return {
    id,
    isProbe,
    oneAtATime,
    retries,
    runs,
    title: name ?? shortened(work.title),
    action: work.action,
    stack: hosts?.stack.within ?? '',
    access: hosts?.access ?? USUAL_ACCESS,
    timeoutSeconds: timeout,
    source: sourceOf(setting.contents.manifestFile as ManifestFile, at),
  };
}

function stepWork(setting: Setting, { at, settings }: Written): Work | undefined {
  const { run, copy, to, mode } = settings;
  const refuse = (message: string, ...key: string[]) =>
    void setting.atKey([...at, ...key], { code: 'manifest_invalid', message });
  if (run !== undefined && copy === undefined) {
    if (to ?? mode) refuse('"to:" and "mode:" go with "copy:".', to ? 'to' : 'mode');
    return runWork(setting, run, at);
  }
  if (copy === undefined || run !== undefined)
    return refuse('A step has either "run:" or "copy:".');
  if (!to?.startsWith('/') || /\{\{|\p{Cc}/u.test(to))
    return refuse(
      'A copy needs "to:", with an absolute path and no references.',
      ...(to ? ['to'] : []),
    );

  const path = pathAmong(setting.contents.paths, copy);
  const body = setting.contents.scripts.get(path ?? '') ?? '';
  const isScript = !path || isShellScript(body);
  const script = isScript ? readScriptFile(setting, copy, [...at, 'copy']) : undefined;
  const destination = to.endsWith('/') ? to + path?.split('/').at(-1) : to;
  const text = script ? { head: script.head, body: script.body } : { head: '', body };
  return {
    action: {
      type: 'copy',
      text,
      to: destination,
      mode: mode ?? (/^\uFEFF?#!/.test(body) ? '0755' : '0644'),
    },
    title: `Copy ${path}`,
    valuesIn: (scope) => (script ? valuesFor(setting, script, scope) : []),
  };
}

function runWork(setting: Setting, run: string, at: TemplatePath): Work {
  const text = run.startsWith('#!') ? `${run}\n` : `#!/bin/sh -e\n${run}\n`;
  const script: Script = readScript(setting, text, inManifest(setting, [...at, 'run']));
  return {
    action: { type: 'run', text: { head: script.head, body: script.body } },
    title:
      run.split('\n').find((line) => /^\s*[^\s#]/.test(line) && !/^set -/.test(line)) ??
      'Run a script',
    valuesIn: (scope) => valuesFor(setting, script, scope),
  };
}

function probeWork(setting: Setting, { at, settings }: Written): Work | undefined {
  const { url, port, host, run, on } = settings;
  const addressIn = (key: string, text: string | undefined) => (scope: Scope) =>
    text === undefined
      ? []
      : [{ name: ADDRESS, pieces: resolveValue(setting, text, [...at, key], scope) }];
  const kinds = [url, port, run].filter((each) => each !== undefined).length;
  if (kinds === 1 && url !== undefined && !host) {
    const message = 'A URL starts with http:// or https://.';
    if (!/^(https?:\/\/|\{\{)/i.test(url))
      setting.atValue([...at, 'url'], { code: 'manifest_invalid', message });
    return { action: { type: 'url' }, title: 'The URL answers', valuesIn: addressIn('url', url) };
  }
  if (kinds === 1 && port !== undefined && Boolean(on) !== Boolean(host))
    return {
      action: { type: 'port', port },
      title: `Port ${port} is open`,
      valuesIn: addressIn('host', host),
    };
  if (kinds === 1 && run !== undefined && on && !host) return runWork(setting, run, at);
  const message = 'A probe has "url:", or "port:" with "on:" or "host:", or "run:" with "on:".';
  setting.atKey(at, { code: 'manifest_invalid', message });
  return undefined;
}

function shortened(title: string): string {
  return clip(title.trim(), MAX_TITLE_LENGTH).toWellFormed();
}
