export function operatingCases({ portal, simulator }) {
  const request = { params: { name: 'checked' } };
  return {
    endpoints: {
      checkUp: { rule: 'admin', request: { query: { target: 'local' } } },
      startLaunchCheck: {
        rule: 'admin',
        async request() {
          // At this rate it is still running when it is stopped.
          const body = { region: 'ap-south-1', endpoint: simulator.url, writesPerSecond: 0.5 };
          await portal.api.putTarget({ ...request, body });
          return request;
        },
        audit: 'target.check_launch',
      },
      getLaunchCheck: { rule: 'admin', request },
      stopLaunchCheck: { rule: 'admin', request, audit: 'target.stop_launch_check' },
    },
    pages: { '/check-up': 'admin' },
    open: [],
  };
}
