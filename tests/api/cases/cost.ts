export const costCases = () => ({ endpoints: {}, pages: {}, open: [] });
