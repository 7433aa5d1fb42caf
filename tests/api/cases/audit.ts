export const auditCases = () => ({
  endpoints: { listAudit: { rule: 'admin' } },
  pages: { '/audit': 'admin' },
  open: [],
});
