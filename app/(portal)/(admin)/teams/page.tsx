import { Users } from 'lucide-react';
import type { Metadata } from 'next';
import { keyOf } from '@/components/access/put-principal';
import { AddTeam } from '@/components/teams/add-team';
import { TeamPanel } from '@/components/teams/team-panel';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { allPages } from '@/lib/client/api';
import { MAX_PAGE_SIZE } from '@/lib/contracts/common';
import { adminPageContext } from '@/lib/server/http/page';
import { listPrincipals } from '@/lib/server/services/principals/list';
import { listTeams } from '@/lib/server/services/teams/list';

export const metadata: Metadata = { title: 'Teams' };

const SUGGESTIONS = 'everyone';

export default async function TeamsPage() {
  const context = await adminPageContext();
  const [teams, principals] = await Promise.all([
    allPages((cursor) => listTeams(context, { cursor })),
    allPages((cursor) => listPrincipals(context, { cursor, limit: MAX_PAGE_SIZE })),
  ]);
  return (
    <>
      <PageHeader title="Teams" actions={<AddTeam taken={teams.map(({ name }) => name)} />}>
        Blueprints and targets can be limited to teams, and environments shared with them.
      </PageHeader>
      {teams.length === 0 && (
        <EmptyState icon={Users} title="No teams yet">
          Without teams, every blueprint and target is open to everyone.
        </EmptyState>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        {teams.map((team) => (
          <TeamPanel key={team.name} team={team} suggestions={SUGGESTIONS} />
        ))}
      </div>
      <datalist id={SUGGESTIONS}>
        {principals.map((each) => (
          <option key={each.id} value={keyOf(each)}>
            {each.name}
          </option>
        ))}
      </datalist>
    </>
  );
}
