export const operatingCases = () => ({ endpoints: {}, pages: {}, open: [] });
