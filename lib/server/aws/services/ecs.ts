import {
  DescribeServicesCommand,
  DescribeTasksCommand,
  ECSClient,
  ListTasksCommand,
  type Task,
} from '@aws-sdk/client-ecs';
import type { ClientConfig } from '../session';
import { using } from '../using';

const SHOWN = { tasks: 5, events: 10 };

/** An ARN of the old form names no cluster, which then is the default one. */
export function serviceIn(serviceArn: string) {
  const [serviceName = '', cluster] = serviceArn.split('/').slice(1).reverse();
  return { serviceName, cluster };
}

/** Why a service's latest tasks stopped, and its own latest events, which tell of those that never started. */
export function readStoppedTasks(config: ClientConfig, serviceArn: string): Promise<string> {
  const { serviceName, cluster } = serviceIn(serviceArn);
  return using(new ECSClient(config), async (ecs) => {
    const { services = [] } = await ecs.send(
      new DescribeServicesCommand({ cluster, services: [serviceName] }),
    );
    const { taskArns = [] } = await ecs.send(
      new ListTasksCommand({ cluster, serviceName, desiredStatus: 'STOPPED' }),
    );
    const described =
      taskArns.length > 0
        ? await ecs.send(new DescribeTasksCommand({ cluster, tasks: taskArns }))
        : undefined;
    const tasks = (described?.tasks ?? []).sort(
      (a, b) => Number(a.createdAt) - Number(b.createdAt),
    );
    const events = services[0]?.events?.slice(0, SHOWN.events).reverse() ?? [];
    return [
      ...events.map(({ message }) => message),
      ...tasks.slice(-SHOWN.tasks).flatMap(linesOf),
    ].join('\n');
  });
}

function linesOf({ taskArn, stopCode, stoppedReason, containers = [] }: Task): string[] {
  const ended = containers.filter(({ exitCode, reason }) => exitCode !== undefined || reason);
  return [
    `Task ${taskArn?.split('/').at(-1)} stopped: ${stoppedReason ?? stopCode ?? 'no reason given'}`,
    ...ended.map(({ name, exitCode, reason }) => {
      const facts = [exitCode !== undefined && `exit code ${exitCode}`, reason].filter(Boolean);
      return `  ${name}: ${facts.join(', ')}`;
    }),
  ];
}
