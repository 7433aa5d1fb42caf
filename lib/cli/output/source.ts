import { SLUG_TAKEN, type Source, type SyncedBlueprint } from '@/lib/contracts/sources';
import { shortCommit } from '@/lib/domain/source-settings';
import { fields, section, table } from './layout';
import { color } from './print';
import { describeFinding } from './problem';
import { ago } from './time';

const OUTCOMES = {
  published: color.green('published'),
  held: color.yellow('held until it passes a rehearsal'),
  unchanged: 'unchanged',
  refused: color.red('refused'),
  removed: color.yellow('removed from git'),
};

const isRefused = ({ outcome }: SyncedBlueprint) => outcome === 'refused';

export function hasTrouble({ error, blueprints }: Source): boolean {
  return error !== null || blueprints.some(isRefused);
}

export function describeSources(sources: Source[]): string | string[] {
  if (sources.length === 0)
    return 'There are no git sources. Add one with "stacklease source add".';
  return table(sources, {
    name: ({ name }) => name,
    status: statusOf,
    blueprints: ({ blueprints }) => `${blueprints.length}`,
    commit: ({ commit }) => (commit ? shortCommit(commit) : '-'),
    checked: ({ syncedAt }) => (syncedAt ? ago(syncedAt) : '-'),
    url: ({ url }) => url,
  });
}

export function describeSource(source: Source): string[] {
  const { name, error, blueprints, syncedAt } = source;
  const outcomes = table(blueprints, {
    blueprint: ({ slug }) => slug,
    outcome: ({ outcome }) => OUTCOMES[outcome],
    live: ({ version }) => (version ? `version ${version}` : '-'),
    path: ({ folder }) => folder,
  });
  return [
    ...fields([
      ['Name', name],
      ['Status', statusOf(source)],
      ['URL', source.url],
      ['Branch', source.branch],
      ['Folder', source.folder || null],
      ['Token', source.hasToken ? 'stored' : null],
      ['Syncs', source.interval ? `every ${source.interval}` : 'on demand'],
      ['Checked', syncedAt && ago(syncedAt)],
      ['Commit', source.commit],
      ['Error', error && color.red(error)],
    ]),
    ...(error && blueprints.length > 0 ? ['', 'As of the last commit that could be read:'] : []),
    ...(blueprints.length > 0 ? ['', ...outcomes] : []),
    ...blueprints.flatMap(({ slug, findings }) =>
      section(
        `Why ${slug} was refused`,
        findings.flatMap((finding) =>
          finding.code === SLUG_TAKEN
            ? [finding.message, `To take it over, run: stacklease source adopt ${name} ${slug}`]
            : describeFinding(finding),
        ),
      ),
    ),
  ];
}

function statusOf({ syncing, error, blueprints }: Source): string {
  if (syncing) return 'syncing';
  if (error) return color.red('failed');
  const refused = blueprints.filter(isRefused).length;
  return refused > 0 ? color.yellow(`${refused} refused`) : color.green('in sync');
}
