const isNode20 = process.versions.node.startsWith('20.');

/** For a process that lives too briefly to win back what V8 spends on its future. */
export const SHORT_LIFE_FLAGS = [
  // Optimizing the WebAssembly of the database and the validator takes half of a start.
  '--wasm-tiering-budget=1000000000',
  // Optimizing JavaScript that has only just become warm takes a fifth.
  isNode20 ? '--interrupt-budget=1500000' : '--invocation-count-for-turbofan=30000',
  '--no-turbo-inlining',
  // A heap that starts small is collected again and again while it grows.
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
  '--initial-old-space-size=512',
  // Other tests have a use for the other cores.
  '--single-threaded-gc',
];
