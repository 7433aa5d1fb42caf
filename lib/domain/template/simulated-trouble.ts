/** Tags by which a launch asks the simulator for trouble. Each names a resource by its path. */
export const TROUBLE_TAGS = {
  fail: 'stacklease:simulate-failure',
  stall: 'stacklease:simulate-stall',
} as const;
