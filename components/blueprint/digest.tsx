import { shortHash } from '@/lib/domain/blueprint/launched-version';

/** A hash or a commit, by its first characters. */
export function Digest({ value }: { value: string }) {
  return <code title={value}>{shortHash(value)}</code>;
}
