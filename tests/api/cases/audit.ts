export const auditCases = () => ({ endpoints: {}, pages: {}, open: [] });
