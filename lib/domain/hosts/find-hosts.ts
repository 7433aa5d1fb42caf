import { hostKeysOf, type StackDeclaration } from '@/lib/domain/compose/declarations';
import { namesIn } from '@/lib/domain/compose/references';
import { BadReference } from '@/lib/domain/compose/resolve/asked';
import { copiesIn } from '@/lib/domain/compose/resolve/of-resources';
import { copiesOf, noSuch, type Copy, type Setting } from '@/lib/domain/compose/setting';
import { findingAt } from '@/lib/domain/finding';
import type { ResourceDeclaration, TemplatePath } from '@/lib/domain/template/types';
import { accessOf } from './access';
import { INSTANCE_TYPE, type Access } from './task';

export interface ChosenHosts {
  stack: StackDeclaration;
  resource: ResourceDeclaration;
  access: Access;
  /** An instance without a count is the one `undefined`. */
  copies: (Copy | undefined)[];
}

function instancesOf({ contents }: Setting) {
  return contents.stacks.flatMap((stack) =>
    stack.file.resources
      .filter(({ type }) => type === INSTANCE_TYPE)
      .flatMap((resource) =>
        hostKeysOf(stack, resource.logicalId).map((key) => ({ key, stack, resource })),
      ),
  );
}

function noSuchInstance(setting: Setting, key: string) {
  const keys = instancesOf(setting).map((each) => each.key);
  const inStack = keys.find((each) => each.endsWith(`.${key}`));
  const words = noSuch('The blueprint has no instance', key, inStack ? [inStack] : keys);
  return { code: 'manifest_mismatch', ...words };
}

/** The instances that an `on` names. */
export function findHosts(setting: Setting, on: string, at: TemplatePath): ChosenHosts | undefined {
  const { names, range } = namesIn(on);
  const key = names.join('.');
  const found = instancesOf(setting).find((each) => each.key === key);
  if (!found) {
    setting.atValue(at, noSuchInstance(setting, key), key);
    return undefined;
  }

  const { stack, resource } = found;
  const access = accessOf(setting.contents.manifest, stack, resource.logicalId);
  const group = setting.groupOf(stack, resource.logicalId);
  if (!group && range) {
    const message = `${key} has no count, so it has no copies to pick from.`;
    setting.atValue(at, { code: 'manifest_mismatch', message });
  }
  try {
    const copies = group && (range ? copiesIn(group, range) : copiesOf(group));
    return { stack, resource, access, copies: copies ?? [undefined] };
  } catch (error) {
    if (!(error instanceof BadReference)) throw error;
    setting.atValue(at, error.remark);
    return undefined;
  }
}

export function checkHostSettings(setting: Setting): void {
  const keys = instancesOf(setting).map(({ key }) => key);
  for (const [key, { via, user }] of Object.entries(setting.contents.manifest.hosts ?? {})) {
    if (!keys.includes(key)) setting.atKey(['hosts', key], noSuchInstance(setting, key));
    if (via !== 'ssh' || user) continue;
    setting.atKey(['hosts', key, 'via'], {
      code: 'manifest_invalid',
      message: `SSH to ${key} needs "user:".`,
      suggestion:
        'Add "user: ec2-user" for Amazon Linux, "ubuntu" for Ubuntu or "admin" for Debian',
    });
  }
}

/** A launch template may bring the profile, so an instance with one is let through. */
export function checkProfile(setting: Setting, { stack, resource, access }: ChosenHosts): void {
  const { logicalId, properties, declaredAt } = resource;
  if (access.via !== 'ssm' || properties.IamInstanceProfile || properties.LaunchTemplate) return;
  setting.report(
    findingAt(stack.file, declaredAt, {
      severity: 'error',
      code: 'host_no_profile',
      message: `Commands reach ${logicalId} through SSM, which needs an instance profile, and it has none.`,
      suggestion:
        'Add an IamInstanceProfile whose role has AmazonSSMManagedInstanceCore, or use "via: ssh"',
    }),
  );
}
