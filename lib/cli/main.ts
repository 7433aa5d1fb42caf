import { CommanderError } from 'commander';
import { exit, EXIT_CODES } from './exit';
import { warn } from './output/print';
import { harmless } from './output/text';
import { createProgram } from './program';
import { spelledOut } from './shorthands';

try {
  const program = createProgram();
  await program.parseAsync(spelledOut(program, process.argv.slice(2)), { from: 'user' });
} catch (error) {
  // Commander has already printed its help or its complaint.
  if (error instanceof CommanderError) await exit(error.exitCode === 0 ? 0 : EXIT_CODES.usage);
  warn(harmless(error instanceof Error ? error.message : String(error)));
  await exit(EXIT_CODES.failure);
}
