/** Quick in the test suite. A longer hunt sets STACKLEASE_TEST_FUZZ_RUNS. */
export const FUZZING = { seed: 10, numRuns: Number(process.env.STACKLEASE_TEST_FUZZ_RUNS ?? 40) };
