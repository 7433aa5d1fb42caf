import { refusal } from '../problems';
import type { Portal } from '../remote';

export const NO_HOSTS = 'has no EC2 instances of its own';

export async function readHosts({ api }: Portal, ref: string) {
  const environment = await api.getEnvironment({ params: { ref } });
  const { items: hosts } = await api.listHosts({ params: { ref: environment.id } });
  if (hosts.length === 0)
    throw refusal('not_found', `The environment ${environment.name} ${NO_HOSTS}.`);
  return { environment, hosts };
}
