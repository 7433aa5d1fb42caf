import { sortedEntries } from '@/lib/domain/collections';
import { declareStacks, type StackDeclaration } from '@/lib/domain/compose/declarations';
import { inputGroupsOf } from '@/lib/domain/compose/inputs';
import { pathAmong, scriptsIn, stackFaults } from '@/lib/domain/compose/stack-files';
import type { Finding } from '@/lib/domain/finding';
import { isTemplateError, TemplateError } from '@/lib/domain/template/error';
import { parametersOf, type ParameterGroup } from '@/lib/domain/template/parameters';
import { parseTemplate } from '@/lib/domain/template/parse';
import { entryOf, type Template } from '@/lib/domain/template/types';
import { findUnstorableText } from '@/lib/domain/text-file';
import type { Manifest } from './manifest';
import { nestingsOf, type Nesting } from './nesting';
import { MAX_PATH_LENGTH, staysInside } from './paths';
import { manifestPathIn, readManifest, type ManifestFile } from './read-manifest';
import { readmeOf } from './readme';
import { rootCandidates, rootFinding } from './root-template';

export type BlueprintFiles = Record<string, string>;

export const MAX_BLUEPRINT_FILES = 100;

export interface TemplateFile extends Template {
  path: string;
  nestings: Nesting[];
}

/** Plain data, so it can pass between threads. */
export interface BlueprintContents {
  /** Of all its files. */
  paths: string[];
  manifest: Manifest;
  manifestFile: ManifestFile | undefined;
  readme: string | undefined;
  stacks: StackDeclaration[];
  /** The root template: that of the first stack. */
  template: TemplateFile;
  /** By path: the stacks' own, then every file that they nest at any depth. They may form a cycle. */
  templates: Map<string, TemplateFile>;
  /** By path: the scripts, and what steps copy. */
  scripts: Map<string, string>;
  /** The inputs, before the rules of `blueprint.yaml` are laid over them. */
  form: ParameterGroup[];
}

export type BlueprintReading =
  | { contents: BlueprintContents; findings?: undefined }
  | { contents?: undefined; findings: Finding[] };

/**
 * Reads a blueprint's files, or says what stops them from being one. Stored versions are read by
 * this too, so it must never grow stricter: new rules belong among the checks.
 */
export function readBlueprint(files: BlueprintFiles): BlueprintReading {
  const refusals = pathFindings(Object.keys(files));
  if (refusals.length > 0) return { findings: refusals };

  let reading = manifestPathIn(files);
  const parsed = new Map<string, TemplateFile>();
  function templateAt(path: string): TemplateFile {
    reading = path;
    const file = parsed.get(path) ?? readTemplateFile(path, files[path] ?? '');
    parsed.set(path, file);
    return file;
  }

  try {
    const { manifest, file: manifestFile, findings } = readManifest(reading, files[reading]);
    if (findings.length > 0) return { findings };
    checkStorable(manifest);

    const paths = Object.keys(files);
    const faults =
      manifestFile && manifest.stacks ? [...stackFaults(manifestFile, manifest, paths)] : [];
    if (faults.length > 0) return { findings: faults };
    const named = Object.entries(manifest.stacks ?? {}).map(([name, settings]) => ({
      name,
      settings,
      path: pathAmong(paths, settings.template) ?? '',
    }));
    const candidates = named[0] ? [named[0].path] : rootCandidates(files, manifest, templateAt);
    const [rootPath] = candidates;
    if (!rootPath || candidates.length > 1)
      return { findings: [rootFinding(candidates, manifest)] };

    const { parameters, count, userData } = manifest;
    const only = { name: '', settings: { parameters, count, userData }, path: rootPath };
    const stacks = declareStacks(
      manifest,
      (manifest.stacks ? named : [only]).map(({ path, ...stack }) => ({
        ...stack,
        file: withStorableInputs(templateAt(path)),
      })),
    );
    const templates = new Map(stacks.map(({ file }) => [file.path, file]));
    for (const { nestings } of templates.values()) {
      for (const { path } of nestings) {
        if (path && entryOf(files, path) !== undefined) templates.set(path, templateAt(path));
      }
    }
    const readme = readmeOf(files, manifest);
    return {
      contents: {
        paths,
        manifest,
        manifestFile,
        readme,
        stacks,
        template: templateAt(rootPath),
        templates,
        scripts: scriptsIn(files, manifest),
        form: inputGroupsOf(manifest, stacks),
      },
    };
  } catch (error) {
    if (!isTemplateError(error)) throw error;
    const { fault, message, position, suggestion } = error;
    const code = `template_${fault}`;
    return {
      findings: [{ severity: 'error', code, message, suggestion, file: reading, ...position }],
    };
  }
}

function readTemplateFile(path: string, text: string): TemplateFile {
  const template = parseTemplate(text);
  checkStorable([
    template.description,
    template.resources.map((each) => [each.logicalId, each.type]),
  ]);
  return { ...template, path, nestings: nestingsOf(path, template) };
}

function withStorableInputs(file: TemplateFile): TemplateFile {
  checkStorable(parametersOf(file).map((each) => [each.name, each.label, each.default]));
  return file;
}

/** Patterns and properties may hold any character, but these parts are stored as plain text. */
function checkStorable(parts: unknown): void {
  if (!findUnstorableText(parts)) return;
  const message = 'A name, label, description or default holds an escaped NUL or half a character.';
  throw new TemplateError('syntax', message);
}

/** What is wrong with a set of paths, whatever the files hold. */
export function pathFindings(paths: string[]): Finding[] {
  const refusal = { severity: 'error', field: 'files' } as const;
  if (paths.length > MAX_BLUEPRINT_FILES) {
    const message = `A blueprint has at most ${MAX_BLUEPRINT_FILES} files.`;
    return [{ ...refusal, code: 'too_many_files', message }];
  }
  const message = `A path must be relative, use / between folders, stay inside the blueprint and have at most ${MAX_PATH_LENGTH} characters.`;
  return paths
    .filter((path) => !staysInside(path))
    .map((file) => ({ ...refusal, code: 'blueprint_path', message, file }));
}

/** The text whose SHA-256 is a version's hash. The order of the files makes no difference. */
export function canonicalText(files: BlueprintFiles): string {
  return JSON.stringify(sortedEntries(files));
}
