export const costCases = ({ queue }) => ({
  endpoints: {
    estimateLaunch: { rule: 'anyone', request: { ...queue, body: {} }, readsOnly: true },
  },
  pages: {},
  open: [],
});
