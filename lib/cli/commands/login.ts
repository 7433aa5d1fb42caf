import type { Command } from 'commander';

export function addLogin(program: Command): void {
  void program;
}
