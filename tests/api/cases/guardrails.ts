export const guardrailCases = () => ({ endpoints: {}, pages: {}, open: [] });
