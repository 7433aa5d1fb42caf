import { z } from 'zod';
import {
  flag,
  list,
  named,
  oneOf,
  scalar,
  text,
  whole,
} from '@/lib/domain/blueprint/manifest-values';
import { HOUR, readDuration } from '@/lib/domain/typed-time';
import { isBuiltInAction } from '../actions/record';
import { isValidName } from '../names';

const seconds = scalar.transform((typed, context) => {
  const length = readDuration(typed) ?? 0;
  if (length < 1 || length > 12 * HOUR)
    context.addIssue('must be a duration from 1s to 12h, such as 10m');
  return length;
});
const port = whole(1, 65_535);
const on = text(300).describe('An instance, such as Node, cluster.Node or Node[1].');
const run = text(50_000).describe('Shell commands.');
const name = text(100).optional().describe('Its title on the timeline.');

const host = z.strictObject({
  via: oneOf(['ssm', 'ssh']).optional().describe('How steps reach it. Defaults to ssm.'),
  user: scalar
    .refine((login) => /^[A-Za-z_][\w.-]{0,31}$/.test(login), 'must be a login, such as admin')
    .optional()
    .describe('The login for SSH.'),
  port: port.optional().describe("SSH's port."),
  address: oneOf(['public', 'private']).optional().describe('Which of its addresses to use.'),
  sudo: flag.optional().describe('With false, steps over SSH run as the user.'),
  bootTimeout: seconds.optional().describe('How long it may be out of reach. Defaults to 10m.'),
});

const step = z.strictObject({
  name,
  on,
  run: run.optional(),
  copy: text(255).optional().describe('A file of the blueprint.'),
  to: text(1000).optional().describe("The copy's absolute path on the host."),
  mode: scalar
    .refine((mode) => /^[0-7]{3,4}$/.test(mode), 'must be octal, such as 0644')
    .optional()
    .describe("The copy's permissions."),
  oneAtATime: flag.optional().describe('Goes through the hosts in order.'),
  timeout: seconds.optional().describe('How long it may run on a host. Defaults to 10m.'),
  retries: whole(0, 10).optional().describe('How often to try again after a failure.'),
});

const probe = z.strictObject({
  name,
  url: text(2000).optional().describe('Must answer a GET with 200 to 399.'),
  port: port.optional().describe('Must accept a connection, on "on" or on "host".'),
  host: text(500).optional().describe('A name or an address.'),
  on: on.optional(),
  run: run.optional(),
  timeout: seconds.optional().describe('How long to keep trying. Defaults to 10m.'),
});

const action = z.strictObject({
  description: text(200).optional().describe('What it does, for those who choose it.'),
  on,
  run,
  ...step.pick({ oneAtATime: true, timeout: true }).shape,
});

const actions = named(action, 20).superRefine((entries, context) => {
  for (const key of Object.keys(entries)) {
    const fault = isBuiltInAction(key)
      ? 'is the name of an action that every environment has'
      : !isValidName(key) && 'must be named in lower-case letters, digits and hyphens';
    if (fault) context.addIssue({ code: 'custom', path: [key], message: fault });
  }
});

export const hostSettings = {
  hosts: named(host, 100).optional().describe('How to reach instances, by logical id.'),
  steps: list(step, 50).optional().describe('What to do on hosts once the stacks are up.'),
  ready: z
    .union([probe, list(probe, 10)], { error: 'must be a probe, or a list of up to 10' })
    .optional()
    .describe('What must answer before the environment is ready.'),
  actions: actions.optional().describe('Commands that an owner can run on hosts later, by name.'),
};

export type StepSettings = z.output<typeof step>;
export type ProbeSettings = z.output<typeof probe>;
