export function notificationCases(scene) {
  const { receiver } = scene;
  const channel = { params: { name: 'hook' } };

  return {
    endpoints: {
      listNotifications: { rule: 'anyone' },
      markRead: { rule: 'anyone', request: { body: {} }, audit: 'inbox.read', by: 'owner' },
      getPreferences: { rule: 'anyone' },
      putPreferences: {
        rule: 'anyone',
        request: { body: { timeZone: 'UTC' } },
        audit: 'preferences.change',
      },
      putChannel: {
        rule: 'admin',
        request: { ...channel, body: { kind: 'webhook', url: receiver.url } },
        audit: 'channel.add',
      },
      listChannels: { rule: 'admin' },
      testChannel: { rule: 'admin', request: channel, audit: 'channel.test' },
      removeChannel: { rule: 'admin', request: channel, audit: 'channel.remove' },
    },
    pages: {
      '/inbox': 'anyone',
      '/preferences': 'anyone',
      '/channels': 'admin',
    },
    open: [],
  };
}
