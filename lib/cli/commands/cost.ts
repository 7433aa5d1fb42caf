import type { Command } from 'commander';

export function addCost(program: Command): void {
  void program;
}
