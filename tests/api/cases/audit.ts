export const auditCases = () => ({
  endpoints: {
    listAudit: { rule: 'admin' },
    exportAuditCsv: { rule: 'admin', audit: 'audit.export' },
    exportAuditLines: { rule: 'admin', audit: 'audit.export' },
  },
  pages: { '/audit': 'admin' },
  open: [],
});
