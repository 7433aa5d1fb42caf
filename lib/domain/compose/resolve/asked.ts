import type { Remark } from '@/lib/domain/blueprint/manifest-finding';
import type { StackDeclaration } from '@/lib/domain/compose/declarations';
import type { CopyRange } from '@/lib/domain/compose/references';
import { noSuch, type Copy, type Setting } from '@/lib/domain/compose/setting';

/** The kinds of place that hold references. Each can use all that those before it can. */
export const PLACES = ['early', 'parameter', 'each', 'script', 'step'] as const;

/** Where a reference stands. */
export interface Scope {
  place: (typeof PLACES)[number];
  stack?: StackDeclaration;
  /** The resource that it is for, as written. */
  resource?: string;
  copy?: Copy;
  /** Whether the value goes to a `NoEcho` parameter. */
  takesSecrets?: boolean;
}

/** A reference that leads nowhere. `part` is the name at fault. */
export class BadReference extends Error {
  readonly remark: Remark;

  constructor(
    remark: Omit<Remark, 'code'> & { code?: string },
    readonly part?: string,
  ) {
    super(remark.message);
    this.remark = { code: 'manifest_reference', ...remark };
  }
}

export function refuse(message: string, suggestion?: string): BadReference {
  return new BadReference({ message, suggestion });
}

/** A reference that is being resolved. */
export interface Asked {
  setting: Setting;
  scope: Scope;
  text: string;
  /** The names between its dots, but for the first, which says what kind it is. */
  names: string[];
  range?: CopyRange;
}

/** Gives the name if it is one of `names`, and otherwise throws a message that begins with `lack`. */
export function requireAmong(
  lack: string,
  name: string | undefined,
  names: readonly string[],
): string {
  if (name !== undefined && names.includes(name)) return name;
  if (name === undefined)
    throw refuse(`This needs a name after a dot, such as ${names[0] ?? 'Name'}.`);
  throw new BadReference(noSuch(lack, name, names), name);
}

export const SECRET_TYPE = 'AWS::SecretsManager::Secret';

export function refuseSecret({ scope }: Asked, what: string): void {
  if (scope.takesSecrets) return;
  const isForHost = scope.place === 'script' || scope.place === 'step';
  throw new BadReference({
    code: 'manifest_secret',
    message: `${what} is a secret, and here it would be in the open.`,
    suggestion: isForHost
      ? `Keep it in an ${SECRET_TYPE}, and write {{ secrets.ItsLogicalId }}`
      : 'Give it only to a parameter with NoEcho',
  });
}

export function ownStack({ scope, text }: Asked): StackDeclaration {
  if (scope.stack) return scope.stack;
  throw refuse(
    `{{ ${text} }} does not say which stack it means.`,
    'Use stacks.KEY.Output, or add "on:"',
  );
}

export function ownCopy({ scope, text }: Asked): Copy {
  if (scope.copy) return scope.copy;
  throw refuse(`{{ ${text} }} works only for a resource that has a count.`);
}
