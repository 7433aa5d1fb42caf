export const rehearsalCases = () => ({ endpoints: {}, pages: {}, open: [] });
