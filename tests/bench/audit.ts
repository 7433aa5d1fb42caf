import { startPortal } from '../support/portal';
import { timed, type Figure } from './report';

const [ENTRIES, PEOPLE, RUNS] = [1_000_000, 2000, 20];

/** An entry every 30 s, which makes about a year. One in 50 is a refusal, and one in 1,000 a reveal. */
const FILL = [
  `INSERT INTO "Principal" (id, kind, handle, name, role)
   SELECT 'who_' || n, 'person', n || '@example.com', 'Person ' || n, 'developer' FROM generate_series(0, ${PEOPLE - 1}) n`,
  `INSERT INTO "AuditEntry" (at, "actorId", via, "tokenId", address, action, outcome, "subjectId", "subjectName", details)
   SELECT now() - (${ENTRIES} - n) * interval '30 seconds', 'who_' || n % ${PEOPLE}, 'token', 'tok_' || n % ${PEOPLE}, '10.0.0.' || n % 250,
     CASE WHEN n % 50 = 0 THEN 'refused.put_target' WHEN n % 1000 = 1 THEN 'environment.reveal'
       ELSE (ARRAY['environment.launch', 'environment.lease', 'draft.edit'])[1 + n % 3] END,
     CASE WHEN n % 50 = 0 THEN 'refused' ELSE 'done' END::"AuditOutcome",
     'env_' || n / 20, 'demo-' || n / 20, jsonb_build_object('jobId', 'job_' || left(md5(n::text), 20))
   FROM generate_series(1, ${ENTRIES}) n`,
  'VACUUM ANALYZE "AuditEntry"',
];

const QUERIES = {
  'No filter': {},
  'An actor in the last week': { actor: '7@example.com', since: '7d' },
  'A token': { token: 'tok_7' },
  'A rare action': { action: 'environment.reveal' },
  'The start of an action': { action: 'environment' },
  'A subject': { subject: 'demo-77' },
  Refusals: { outcome: 'refused' },
  'A day, long ago': { since: '300d', until: '299d' },
  'A common word': { search: 'launch' },
  // The start of the MD5 of "1", in the oldest entry.
  'A word in one entry': { search: 'c4ca4238a0' },
  'Three words': { search: 'reveal demo 4000' },
};

export async function measureAudit(): Promise<Figure[]> {
  const portal = await startPortal();
  try {
    for (const statement of FILL) await portal.sql(statement);
    const figures: Figure[] = [];
    for (const [name, query] of Object.entries(QUERIES)) {
      const search = () => portal.api.listAudit({ query });
      await search();
      const samples = [];
      for (let run = 0; run < RUNS; run++) samples.push(await timed(search));
      figures.push({ name, unit: 'ms', samples });
    }
    return figures;
  } finally {
    await portal.stop();
  }
}
