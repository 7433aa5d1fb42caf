import type { Compiled } from '../blueprint/compile';
import { isOfStack, type StackPiece } from '../compose/pieces';
import { pathOf, withinOf } from '../lifecycle/nested';
import { entryOf } from '../template/types';

/** Which of the changed inputs reach what. AWS knows only of parameters, and composing hides the rest. */
export type Influence = {
  /** By the path of a root stack's parameter, such as `cluster.Size`. */
  parameters: Record<string, string[]>;
  /** By path: the resources that an input makes, unmakes or rewrites. */
  resources: Record<string, string[]>;
  /** What is to blame where nothing else is: every changed input, unless the version changes too. */
  otherwise: string[];
};

/** Each takes a compile. */
const MAX_TRACED = 12;

/** Puts each changed input back in turn, and sees what differs. */
export function traceInputs(
  wanted: Compiled,
  changed: string[],
  compileWithOld: (input: string) => Compiled,
): Omit<Influence, 'otherwise'> {
  const parameters = new Map<string, string[]>();
  const resources = new Map<string, string[]>();
  const blame = (map: Map<string, string[]>, paths: string[], input: string) => {
    for (const path of new Set(paths)) map.set(path, [...(map.get(path) ?? []), input]);
  };
  const wires = wiresOf(wanted);
  const texts = resourceTextsOf(wanted);
  for (const input of changed.slice(0, MAX_TRACED)) {
    const old = compileWithOld(input);
    const carriers = [...wires].filter(([, wire]) => wire.includes(JSON.stringify({ input })));
    blame(
      parameters,
      [...differing(wires, wiresOf(old)), ...carriers.map(([path]) => path)],
      input,
    );
    blame(resources, differing(texts, resourceTextsOf(old)), input);
  }
  for (const { key, wiring = {} } of wanted.stacks) {
    for (const [logicalId, wire] of Object.entries(wiring)) {
      const inputs = wire
        .filter(isOfStack)
        .flatMap((piece) => behindOutput(piece, [...parameters, ...resources]));
      for (const input of new Set(inputs))
        blame(parameters, [pathOf({ within: withinOf(key), logicalId })], input);
    }
  }
  return { parameters: Object.fromEntries(parameters), resources: Object.fromEntries(resources) };
}

/** All that reach its stack, unless one of those has the output's own name. */
function behindOutput({ stack, output }: StackPiece, blamed: [string, string[]][]): string[] {
  const inputs = blamed.flatMap(([path, own]) => (path.startsWith(`${stack}.`) ? own : []));
  return output && inputs.includes(output) ? [output] : inputs;
}

function differing(one: Map<string, string>, other: Map<string, string>): string[] {
  return [...one.keys(), ...other.keys()].filter((key) => one.get(key) !== other.get(key));
}

function wiresOf({ stacks }: Compiled): Map<string, string> {
  return new Map(
    stacks.flatMap(({ key, wiring = {} }) =>
      Object.entries(wiring).map(([logicalId, wire]) => [
        pathOf({ within: withinOf(key), logicalId }),
        JSON.stringify(wire),
      ]),
    ),
  );
}

function resourceTextsOf({ stacks, bodies }: Compiled): Map<string, string> {
  return new Map(
    stacks.flatMap(({ key, resources }) => {
      const { Resources = {} } = JSON.parse(bodies[key] ?? '{}') as {
        Resources?: Record<string, unknown>;
      };
      return resources.map((resource) => {
        const written = resource.within === withinOf(key) && entryOf(Resources, resource.logicalId);
        return [pathOf(resource), JSON.stringify(written || null)];
      });
    }),
  );
}

/** What AWS gives as the causes of a change, in the terms of its own stack. */
export interface Traceable {
  within?: string;
  logicalId: string;
  parameters: string[];
  references: string[];
}

/** The inputs behind each of one root stack's changes, by path. */
export function inputsBehind(
  changes: Traceable[],
  stackName: string | undefined,
  influence: Influence,
): Map<string, string[]> {
  const byPath = new Map(changes.map((change) => [pathOf(change), change]));
  const found = new Map<string, string[]>();

  function behind(path: string): string[] {
    const change = byPath.get(path);
    const known = found.get(path);
    if (known || !change) return known ?? [];
    found.set(path, []);
    const { within, parameters, references } = change;
    const inputs = [
      ...(entryOf(influence.resources, path) ?? []),
      ...parameters.flatMap((logicalId) => throughParameter(within, logicalId)),
      ...references.flatMap((logicalId) => behind(pathOf({ within, logicalId }))),
    ];
    const isExplained = inputs.length + parameters.length + references.length > 0;
    found.set(path, isExplained ? [...new Set(inputs)] : influence.otherwise);
    return found.get(path) ?? [];
  }

  /** A nested stack's parameters are its parent's doing. */
  function throughParameter(within: string | undefined, logicalId: string): string[] {
    if (within === stackName)
      return entryOf(influence.parameters, pathOf({ within, logicalId })) ?? [];
    const ofParent = behind(within ?? '');
    return ofParent.includes(logicalId) ? [logicalId] : ofParent;
  }

  for (const path of byPath.keys()) behind(path);
  return found;
}
