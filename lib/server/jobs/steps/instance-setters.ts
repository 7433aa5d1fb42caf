import type { BuiltInAction } from '@/lib/domain/actions/record';
import type { InspectedInstance, InstanceCalls } from '@/lib/server/aws/types';

/** Each sets a state: `isSo` tells whether an instance has it, and `make` asks for it. */
interface Setter {
  isSo(
    instance: InspectedInstance,
    calls: InstanceCalls,
    group: string,
  ): boolean | Promise<boolean>;
  make(instance: InspectedInstance, calls: InstanceCalls, group: string): Promise<unknown>;
}

export const SETTERS: Record<Exclude<BuiltInAction, 'reboot'>, Setter> = {
  stop: { isSo: ({ state }) => state === 'stopped', make: ({ id }, calls) => calls.stop(id) },
  start: { isSo: ({ state }) => state === 'running', make: ({ id }, calls) => calls.start(id) },
  'add-security-group': {
    isSo: ({ groups }, _calls, group) => groups.includes(group),
    make: (instance, calls, group) => calls.setGroups(instance, [...instance.groups, group]),
  },
  'remove-security-group': {
    isSo: ({ groups }, _calls, group) => !groups.includes(group),
    make: (instance, calls, group) =>
      calls.setGroups(
        instance,
        instance.groups.filter((each) => each !== group),
      ),
  },
  protect: {
    isSo: ({ id }, calls) => calls.isProtected(id),
    make: ({ id }, calls) => calls.protect(id, true),
  },
  unprotect: {
    isSo: async ({ id }, calls) => !(await calls.isProtected(id)),
    make: ({ id }, calls) => calls.protect(id, false),
  },
};
