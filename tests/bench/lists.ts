import { startPortal, type Portal } from '../support/portal';
import { queueTemplate } from '../support/templates';
import { untilStatus } from '../support/until';
import { timed, type Figure } from './report';

const [PEOPLE, TEAMS, ENVIRONMENTS, BLUEPRINTS] = [2000, 200, 10_000, 50];
const [WARM_UP, RUNS] = [10, 100];

/** Copies of an environment's row in a table, with some columns set anew for each `n`. */
export const copies = (
  table: string,
  where: string,
  columns: string,
  { from = 1, to = ENVIRONMENTS } = {},
) => `
  INSERT INTO "${table}" SELECT (jsonb_populate_record(one, jsonb_build_object(${columns}))).*
  FROM "${table}" one, generate_series(${from}, ${to}) n WHERE ${where}`;

/** Each person is in three teams. Each environment is shared with a team, and every other with a person too. */
const storeCompany = (id: string) => [
  `INSERT INTO "Principal" (id, kind, handle, name, role)
   SELECT 'who_' || n, 'person', n || '@example.com', 'Person ' || n, 'developer' FROM generate_series(0, ${PEOPLE - 1}) n`,
  `INSERT INTO "Team" (id, name) SELECT 'team_' || n, 'team-' || n FROM generate_series(0, ${TEAMS - 1}) n`,
  `INSERT INTO "Membership" ("teamId", "principalId")
   SELECT 'team_' || (n + k * 67) % ${TEAMS}, 'who_' || n FROM generate_series(0, ${PEOPLE - 1}) n, generate_series(0, 2) k`,
  copies(
    'Environment',
    `id = '${id}'`,
    `'id', 'env_' || n, 'name', 'stored-' || n, 'ownerId', 'who_' || n % ${PEOPLE}, 'createdAt', now() - n * interval '1 minute'`,
  ),
  copies(
    'Job',
    `"environmentId" = '${id}'`,
    `'id', 'job_' || n, 'environmentId', 'env_' || n, 'createdAt', now() - n * interval '1 minute'`,
  ),
  copies(
    'Stack',
    `"environmentId" = '${id}'`,
    `'id', 'stk_' || n, 'environmentId', 'env_' || n, 'name', 'stored-' || n, 'arn', one.arn || n`,
  ),
  `INSERT INTO "Share" (id, "environmentId", "teamId", level)
   SELECT 'shr_t' || n, 'env_' || n, 'team_' || n % ${TEAMS}, 'view' FROM generate_series(1, ${ENVIRONMENTS}) n`,
  `INSERT INTO "Share" (id, "environmentId", "principalId", level)
   SELECT 'shr_p' || n, 'env_' || n, 'who_' || (n + 7) % ${PEOPLE}, 'manage' FROM generate_series(1, ${ENVIRONMENTS}, 2) n`,
  `INSERT INTO "BlueprintTeam" ("blueprintId", "teamId")
   SELECT id, 'team_' || n FROM "Blueprint", generate_series(0, ${TEAMS - 1}) n
   WHERE slug LIKE 'queue-%' AND (n + hashtext(slug)) % 10 = 0`,
  // A comparison would find that the copies have no stacks at AWS.
  `UPDATE "Sweep" SET "dueAt" = now() + interval '1 day'`,
  'ANALYZE',
];

async function fill({ api, sql }: Portal): Promise<void> {
  const body = { files: { 'template.json': queueTemplate({ seconds: 0 }) } };
  for (let count = 0; count < BLUEPRINTS; count++)
    await api.putBlueprint({ params: { slug: `queue-${count}` }, body });
  const { id } = await api.putEnvironment({
    params: { ref: 'first' },
    body: { blueprint: 'queue-0' },
  });
  await untilStatus(api, id, 'ready');
  for (const statement of storeCompany(id)) await sql(statement);
}

export async function measureLists(): Promise<Figure[]> {
  const portal = await startPortal();
  try {
    await fill(portal);
    const { api: member } = await portal.developer('member');
    const { api: outsider } = await portal.developer('outsider');
    for (const name of ['team-1', 'team-2', 'team-3'])
      await portal.api.addMember({ params: { name, who: 'member' } });
    const lists = {
      'Environments, as a member of three teams': () => member.listEnvironments(),
      'Environments, as someone who sees none': () => outsider.listEnvironments(),
      'Environments, as an admin': () => portal.api.listEnvironments(),
      'A search, as a member': () => member.listEnvironments({ query: { search: 'stored-8' } }),
      'Jobs, as a member': () => member.listJobs(),
      'Blueprints, as a member': () => member.listBlueprints(),
      'Targets, as a member': () => member.listTargets(),
      'Teams, as an admin': () => portal.api.listTeams(),
      'People, as an admin': () => portal.api.listPrincipals(),
    };
    const figures: Figure[] = [];
    for (const [name, list] of Object.entries(lists)) {
      const samples = [];
      for (let run = 0; run < WARM_UP + RUNS; run++) samples.push(await timed(list));
      const { items } = await list();
      figures.push({
        name: `${name}: ${items.length} rows`,
        unit: 'ms',
        goal: 100,
        samples: samples.slice(WARM_UP),
      });
    }
    return figures;
  } finally {
    await portal.stop();
  }
}
