import { InvalidArgumentError, Option } from 'commander';
import type { Position } from '@/lib/domain/template/types';

/** Null returns an input to its default. */
export type GivenValue = string | string[] | null;
export type GivenInputs = Record<string, GivenValue>;

export interface Assignment {
  name: string;
  value: GivenValue;
  position: Position;
}

/** Splits `Name=value` at the first equals sign. */
export function splitAssignment(text: string): [name: string, value: string] | undefined {
  const at = text.indexOf('=');
  const name = text.slice(0, Math.max(0, at)).trim();
  return name ? [name, text.slice(at + 1)] : undefined;
}

export function inputOption(description = 'one input; may be repeated'): Option {
  return new Option('--input <name=value>', description).argParser(addInput);
}

function addInput(text: string, earlier: Record<string, string> = {}) {
  const pair = splitAssignment(text);
  if (!pair) throw new InvalidArgumentError('Write it as Name=value.');
  return { ...earlier, [pair[0]]: pair[1] };
}
