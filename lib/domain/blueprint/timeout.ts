import { sumBy } from '@/lib/domain/collections';
import { declaredWait, LONGEST_WAIT_SECONDS } from '@/lib/domain/template/signals';
import { asText, type ResourceDeclaration } from '@/lib/domain/template/types';
import { writtenResources } from '@/lib/domain/template/written-resources';
import { isNestedStack, nestedFileOf, type Files } from './nesting';

/** Room for a chain of the slowest resources, such as a database restore and a search domain. */
const BASE_MINUTES = 180;
/** Waits multiply through the levels of nested stacks. */
const LONGEST_MINUTES = 365 * 24 * 60;

/**
 * When AWS should give up on a launch and roll it back. Never sooner than the template would, or
 * any that it nests. `resources` are those of the file at `rootPath`.
 */
export function timeoutMinutesOf(
  resources: readonly ResourceDeclaration[],
  rootPath = '',
  files: Files = new Map(),
): number {
  const waits = new Map<string, number>();

  function waitIn(path: string, declared: readonly ResourceDeclaration[]): number {
    // Only a file that nests itself can meet this answer.
    waits.set(path, 0);
    const seconds = sumBy(declared, (each) =>
      isNestedStack(each) ? nestedWait(path, each) : declaredWait(each),
    );
    waits.set(path, seconds);
    return seconds;
  }

  function nestedWait(path: string, resource: ResourceDeclaration): number {
    const ownLimit = Number(asText(resource.properties.TimeoutInMinutes)) * 60;
    if (ownLimit > 0) return ownLimit;
    const child = nestedFileOf(path, resource, files);
    if (!child) return LONGEST_WAIT_SECONDS;
    // Its parameters may be other resources' outputs, so its conditions are not decided here.
    return waits.get(child.path) ?? waitIn(child.path, writtenResources(child));
  }

  return Math.min(BASE_MINUTES + Math.ceil(waitIn(rootPath, resources) / 60), LONGEST_MINUTES);
}
