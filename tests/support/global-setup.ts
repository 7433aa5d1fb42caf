import { prepareDatabases } from './database-copies';
import { watchKeptPortals } from './kept-portals';

export async function setup() {
  // Each project inherits this, and once is enough.
  if (process.env.STACKLEASE_TEST_KEPT_PORTALS) return;
  const dropDatabase = await prepareDatabases();
  const stopPortals = watchKeptPortals();
  return () => stopPortals().finally(dropDatabase);
}
