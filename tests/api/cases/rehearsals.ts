export const rehearsalCases = ({ portal, queue }) => {
  const latest = async () => {
    const [{ number }] = (await portal.api.listRehearsals(queue)).items;
    return { params: { ...queue.params, number } };
  };
  return {
    endpoints: {
      putRehearsalSettings: {
        rule: 'admin',
        request: { ...queue, body: { target: 'local' } },
        audit: 'rehearsal_settings.add',
        // So that the run stays queued, and is there to be cancelled.
        after: () => portal.sql(`UPDATE "Installation" SET "expiryHold" = 'restore'`),
      },
      getRehearsalSettings: { rule: 'curator', request: queue },
      startRehearsal: {
        rule: 'curator',
        request: { ...queue, body: {} },
        audit: 'rehearsal.start',
      },
      listRehearsals: { rule: 'curator', request: queue },
      getRehearsal: { rule: 'curator', request: latest },
      cancelRehearsal: {
        rule: 'curator',
        request: latest,
        audit: 'rehearsal.cancel',
        after: () => portal.sql(`UPDATE "Installation" SET "expiryHold" = NULL`),
      },
      removeRehearsalSettings: {
        rule: 'admin',
        request: queue,
        audit: 'rehearsal_settings.remove',
      },
    },
    pages: { '/blueprints/[slug]/rehearsals': 'curator' },
    open: [],
  };
};
