import { rated, unknown, whileAwake, type Charge } from '@/lib/domain/cost/bill';
import { NotKnown, type Reader } from '@/lib/domain/cost/reader';
import { fleet } from './instances';
import { publicIp } from './network';

export function kubernetesCluster(read: Reader): Charge[] {
  const nodes = read.flag('ComputeConfig.Enabled')
    ? [unknown('Auto Mode nodes', 'Its workloads decide them')]
    : [];
  return [rated('Control plane', 'eks:cluster', 1, 'In standard support'), ...nodes];
}

/** One that runs on instances costs nothing beyond them. */
export function containerService(service: Reader): Charge[] {
  if (!isOnFargate(service)) return [];
  const task = service.linked('TaskDefinition', 'AWS::ECS::TaskDefinition', 'TaskDefinitionArn');
  if (!task) throw new NotKnown('Its task definition is not in the blueprint');
  if (task.mentions('RuntimePlatform.OperatingSystemFamily', /windows/i))
    throw new NotKnown('There is no rate for Windows on Fargate');
  const arm = task.text('RuntimePlatform.CpuArchitecture') === 'ARM64' ? ':arm' : '';
  const cpus = amountOf(task, 'Cpu');
  const memory = amountOf(task, 'Memory');
  const isPublic =
    service.text('NetworkConfiguration.AwsvpcConfiguration.AssignPublicIp') === 'ENABLED';
  return whileAwake(
    fleet(service.number('DesiredCount') ?? 1, undefined, [
      rated(`${cpus} vCPU on Fargate`, `fargate:vcpu${arm}`, cpus),
      rated(`${memory} GB of memory`, `fargate:memory${arm}`, memory),
      ...(isPublic ? [publicIp()] : []),
    ]),
  );
}

function isOnFargate(service: Reader): boolean {
  const launchType = service.text('LaunchType');
  if (launchType) return launchType === 'FARGATE';
  const own = service.each('CapacityProviderStrategy.*');
  const cluster = service.linked('Cluster', 'AWS::ECS::Cluster', 'Arn');
  if (own.length === 0 && !cluster) throw new NotKnown('Its cluster decides where it runs');
  const strategy = own.length > 0 ? own : cluster?.each('DefaultCapacityProviderStrategy.*');
  return (strategy ?? []).some((each) => each.mentions('CapacityProvider', /^FARGATE/));
}

/** Written as `512`, or with a unit as `0.5 vCPU` or `1GB`. */
function amountOf(task: Reader, path: string): number {
  const [, figure, unit] = /^(\d*\.?\d+)\s*(vcpu|gb)?$/i.exec(task.required(path)) ?? [];
  if (!figure || figure.length > 9) throw new NotKnown(`${path} is no number`);
  return Number(figure) / (unit ? 1 : 1024);
}
