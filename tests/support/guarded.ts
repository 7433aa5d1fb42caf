import { randomText } from '@/lib/server/core/ids';
import { signedIn } from './people';
import type { Portal } from './portal';
import { startRig } from './rig';

export const SIZED = `
Parameters:
  Size: { Type: String, Default: t3.micro }
  Mode: { Type: String, Default: work }
  Password: { Type: String, NoEcho: true, Default: the-default-password }
Conditions:
  Fails: !Equals [!Ref Mode, fail]
Resources:
  Server:
    Type: AWS::EC2::Instance
    Properties: { ImageId: ami-0123456789abcdef0, InstanceType: !Ref Size }
    Metadata: { Simulator: { Seconds: 0, Fail: !If [Fails, create, none] } }
`;

/** A rig with a developer, and a guardrail that covers its target alone. */
export async function startGuardedRig(portal: Portal, onFinished, rule?: object, options = {}) {
  const rig = await startRig(portal.api, onFinished, { template: SIZED, ...options });
  const { name } = rig;
  const guard = (body, suffix = '') =>
    portal.api.putGuardrail({
      params: { name: name + suffix },
      body: { targets: [name], ...body },
    });
  if (rule) await guard(rule);

  async function person(...teams: string[]) {
    const one = await signedIn(portal, `dev-${randomText(6)}`);
    for (const team of teams) {
      await portal.api.putTeam({ params: { name: team }, body: {} });
      await portal.api.addMember({ params: { name: team, who: one.email } });
    }
    const put = (ref: string, inputs = {}, more = {}) =>
      one.api.putEnvironment({
        params: { ref },
        body: { blueprint: name, target: name, inputs, ...more },
      });
    return { ...one, put };
  }
  return { ...rig, guard, person, developer: await person() };
}
