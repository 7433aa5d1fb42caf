import type { Command } from 'commander';

export function addRehearsal(program: Command): void {
  void program;
}
