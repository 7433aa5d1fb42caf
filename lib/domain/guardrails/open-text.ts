import { textOf, type Sketch } from '@/lib/domain/checks/model/sketch';

/** A value that is known before AWS resolves anything, and may be shown. */
export function openText(sketch: Sketch): string | undefined {
  const text = textOf(sketch);
  return sketch.isSecret || text?.includes('{{resolve:') ? undefined : text;
}
