import type { Command } from 'commander';
import { ownTimeZone } from '@/lib/client/bookings';
import { examples, onOneBlueprint, resetOption } from '../arguments';
import { inputOption } from '../launch/given-inputs';
import { describeSettings } from '../output/rehearsal';
import { clearable, reference } from '../parsers';
import { ifFound, refusal } from '../problems';
import { remote, type Portal } from '../remote';

interface SetOptions {
  target?: string;
  preset?: string | false;
  input?: Record<string, string>;
  reset?: string[];
  onPublish?: boolean;
  required?: boolean;
  nightly?: string | false;
  timeZone?: string;
}

export function addRehearsalSettings(rehearsal: Command): void {
  onOneBlueprint(rehearsal, 'set', 'Say where and when. What is not named is kept (admins)')
    .option('--target <name>', 'where to launch', reference)
    .option('--preset <name>', "one of the blueprint's named sets of inputs", clearable)
    .option('--no-preset', 'take none')
    .addOption(inputOption('one input, which is no secret; may be repeated'))
    .addOption(resetOption())
    .option('--on-publish', 'rehearse each version that goes live (at first the default)')
    .option('--no-on-publish', 'do not')
    .option('--required', 'hold a new version back until it has passed')
    .option('--no-required', 'let new versions go live at once')
    .option(
      '--nightly <time>',
      'rehearse the current version every day, such as at 02:00',
      clearable,
    )
    .option('--no-nightly', 'do not')
    .option('--time-zone <zone>', "of --nightly, such as Europe/Berlin (at first this machine's)")
    .addHelpText(
      'after',
      examples(
        'rehearsal set search --target dev --preset small --input Nodes=1',
        'rehearsal set search --nightly 2am --time-zone Europe/Berlin',
        'rehearsal set search --required',
      ),
    )
    .action(remote(set));

  onOneBlueprint(rehearsal, 'settings', 'Show how a blueprint is rehearsed').action(
    remote(async ({ api, show }, slug: string) => {
      show(await api.getRehearsalSettings({ params: { slug } }), describeSettings);
    }),
  );

  onOneBlueprint(
    rehearsal,
    'off',
    'Stop rehearsing a blueprint. Its history stays (admins)',
  ).action(
    remote(async ({ api, show }, slug: string) => {
      show(
        await api.removeRehearsalSettings({ params: { slug } }),
        ({ blueprint }) => `${blueprint} is no longer rehearsed.`,
      );
    }),
  );
}

async function set({ api, show }: Portal, slug: string, options: SetOptions) {
  const params = { slug };
  const kept = await ifFound(api.getRehearsalSettings({ params }));
  const target = options.target ?? kept?.target;
  if (!target) {
    await api.getBlueprint({ params });
    throw refusal('invalid_input', `${slug} is not rehearsed yet, so say where with --target.`);
  }
  const reset = Object.fromEntries((options.reset ?? []).map((name) => [name, null]));
  const { preset = kept?.preset, nightly = kept?.nightlyAt } = options;
  const body = {
    target,
    preset: preset === false ? null : preset,
    inputs: { ...kept?.inputs, ...reset, ...options.input },
    onPublish: options.onPublish ?? kept?.onPublish,
    required: options.required ?? kept?.required,
    nightlyAt: nightly === false ? null : nightly,
    timeZone: options.timeZone ?? (kept?.nightlyAt ? undefined : ownTimeZone()),
  };
  show(await api.putRehearsalSettings({ params, body }), describeSettings);
}
