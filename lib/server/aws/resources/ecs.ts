import { DescribeServicesCommand, ECSClient, UpdateServiceCommand } from '@aws-sdk/client-ecs';
import { serviceIn } from '../services/ecs';
import { using } from '../using';
import type { Handlers, Subject } from './handler';

/** A deleted service is still described for a while. */
function liveService({ config, id }: Subject) {
  const { cluster, serviceName } = serviceIn(id);
  return using(new ECSClient(config), async (ecs) => {
    const { services } = await ecs.send(
      new DescribeServicesCommand({ cluster, services: [serviceName] }),
    );
    return services?.find(({ status }) => status !== 'INACTIVE');
  });
}

function scale({ config, id }: Subject, desiredCount: number | undefined) {
  const { cluster, serviceName: service } = serviceIn(id);
  return using(new ECSClient(config), (ecs) =>
    ecs.send(new UpdateServiceCommand({ cluster, service, desiredCount })),
  );
}

export const HANDLERS: Handlers = {
  'AWS::ECS::Service': {
    find: async (subject) => (await liveService(subject)) && {},
    async readSleeper(subject) {
      const service = await liveService(subject);
      // A daemon has no count: it runs on whatever instances there are.
      if (!service || service.schedulingStrategy === 'DAEMON') return { state: 'exempt' };
      const { desiredCount: desired = 0 } = service;
      return { state: desired > 0 ? 'awake' : 'asleep', capacity: { desired } };
    },
    stop: (subject) => scale(subject, 0),
    start: (subject, capacity) => scale(subject, capacity?.desired),
  },
};
