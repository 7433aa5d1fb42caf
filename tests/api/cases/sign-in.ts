export const signInCases = () => ({ endpoints: {}, pages: {}, open: [] });
