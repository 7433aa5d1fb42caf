import { find, sketchAt, sketchOf, type Expression } from '@/lib/domain/checks/model/expression';
import { isNothing, textOf, type Sketch } from '@/lib/domain/checks/model/sketch';
import type { Resource } from '@/lib/domain/checks/model/stack';
import { callOf } from '@/lib/domain/template/calls';
import { unknown, type Charge } from './bill';

/** Something that a price depends on cannot be told. Its message is shown. */
export class NotKnown extends Error {}

/** The charges, or else one that says why they are not known. */
export function orUnknown(what: string, charges: () => Charge[]): Charge[] {
  try {
    return charges();
  } catch (error) {
    if (!(error instanceof NotKnown)) throw error;
    return [unknown(what, error.message)];
  }
}

/** What all the readers of one environment share. */
export interface Scope {
  secretInputs: ReadonlySet<string>;
  ofType(type: string): Resource[];
}

/** No tag's value is longer, nor any size or type. */
const MAX_TEXT_LENGTH = 256;
/** What Postgres would not store, and a terminal would obey. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}]/gu;

export function printable(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH).replace(UNPRINTABLE, '\uFFFD');
}

/** Reads properties, each from the first layer that has it: an instance's, then its template's. */
export class Reader {
  constructor(
    private readonly layers: Expression[],
    private readonly scope: Scope,
    readonly resource?: Resource,
  ) {}

  static of(resource: Resource, scope: Scope): Reader {
    return new Reader(find(resource, 'Properties').slice(0, 1), scope, resource);
  }

  over(other: Reader | undefined): Reader {
    return new Reader([...this.layers, ...(other?.layers ?? [])], this.scope, this.resource);
  }

  has(path: string): boolean {
    return this.sketch(path) !== undefined;
  }

  /** What is there, if that is known and no secret. */
  shown(path: string): string | undefined {
    const sketch = this.sketch(path);
    const text = sketch && !this.isSecret(sketch) ? textOf(sketch) : undefined;
    return text === undefined || text.includes('{{resolve:') ? undefined : printable(text);
  }

  /** Absent where the property is left out or empty. */
  text(path: string): string | undefined {
    const sketch = this.sketch(path);
    if (!sketch) return undefined;
    const text = this.shown(path);
    if (text !== undefined) return text.trim() || undefined;
    const why = this.isSecret(sketch) ? 'is a secret' : 'is not known before the launch';
    throw new NotKnown(`${nameOf(path)} ${why}`);
  }

  required(path: string): string {
    const text = this.text(path);
    if (text === undefined) throw new NotKnown(`${nameOf(path)} is not given`);
    return text;
  }

  number(path: string): number | undefined {
    const text = this.text(path);
    if (text === undefined) return undefined;
    if (!/^\d{1,9}(\.\d{1,9})?$/.test(text)) throw new NotKnown(`${nameOf(path)} is no number`);
    return Number(text);
  }

  flag(path: string): boolean | undefined {
    const text = this.text(path);
    return text === undefined ? undefined : text.toLowerCase() === 'true';
  }

  /** How many items a list has, if that is known. */
  knownLength(path: string): number | undefined {
    const sketch = this.sketch(path);
    return sketch && !this.isSecret(sketch) ? sketch.items?.length : undefined;
  }

  length(path: string): number | undefined {
    const length = this.knownLength(path);
    if (length === undefined && this.has(path))
      throw new NotKnown(`${nameOf(path)} is not known before the launch`);
    return length;
  }

  /** Whether a value, or the name of the parameter that it is read from, matches. */
  mentions(path: string, pattern: RegExp): boolean {
    const sketch = this.sketch(path);
    return sketch !== undefined && !this.isSecret(sketch) && pattern.test(sketch.identity ?? '');
  }

  /** The maps at a path such as `Disks.*`. */
  each(path: string): Reader[] {
    const found = this.layers.map((layer) => find(layer, path)).find(({ length }) => length > 0);
    return (found ?? []).map((part) => new Reader([part], this.scope));
  }

  /** The same for every layer, the strongest first. */
  eachOfAll(path: string): Reader[] {
    return this.layers.flatMap((layer) => new Reader([layer], this.scope).each(path));
  }

  /** The first of the items of a list of text. */
  firstOf(path: string): string | undefined {
    const sketch = this.sketch(path);
    if (!sketch) return undefined;
    const [first] = sketch.items ?? [];
    const text = first && !this.isSecret(first) ? textOf(first) : undefined;
    if (text === undefined) throw new NotKnown(`${nameOf(path)} is not known before the launch`);
    return printable(text);
  }

  /** Whether a map or a list there comes from a function, and so cannot be looked into. */
  isComputed(path: string): boolean {
    return this.layers.some((layer) => find(layer, path).some(({ value }) => callOf(value)));
  }

  /** The entries of a map whose values are known and no secret. */
  entries(path: string): [string, string][] {
    return this.each(`${path}.*`).flatMap(({ layers: [entry] }) => {
      const sketch = entry && sketchOf(entry);
      const text = sketch && !this.isSecret(sketch) ? textOf(sketch) : undefined;
      return text === undefined ? [] : [[printable(String(entry?.at.at(-1))), printable(text)]];
    });
  }

  /**
   * The resource that a property names, or the first that a list does. `by` is an attribute or a
   * property of that resource, which may name it as well as its `Ref` does.
   */
  linked(path: string, type: string, by?: string): Reader | undefined {
    const whole = this.sketch(path);
    const { resource, identity } = whole?.items?.[0] ?? whole ?? {};
    if (resource?.declaration.type === type) return Reader.of(resource, this.scope);
    if (!by || !identity) return undefined;
    const named = this.scope
      .ofType(type)
      .find((each) =>
        [each.stack.attribute(each.declaration.logicalId, by), sketchAt(each, `Properties.${by}`)]
          .map((name) => name.identity)
          .includes(identity),
      );
    return named && Reader.of(named, this.scope);
  }

  /** Whether a resource of some type names this one. */
  isNamedBy(type: string, path: string): boolean {
    return this.scope
      .ofType(type)
      .some((each) => sketchAt(each, `Properties.${path}`).resource === this.resource);
  }

  private sketch(path: string): Sketch | undefined {
    return this.layers.map((layer) => sketchAt(layer, path)).find((each) => !isNothing(each));
  }

  private isSecret({ isSecret, inputs }: Sketch): boolean {
    return isSecret || inputs.some((name) => this.scope.secretInputs.has(name));
  }
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}
