'use client';

import { Users } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Button } from '@/components/ui/button';
import { CheckList } from '@/components/ui/check-list';
import { Dialog, DialogActions, DialogClose } from '@/components/ui/dialog';
import { Waiting } from '@/components/ui/waiting';
import { counted } from '@/lib/domain/words';
import { useTeams } from './use-teams';

interface LimitProps {
  kind: 'blueprint' | 'target';
  name: string;
  teams: string[];
}

const EFFECTS = {
  blueprint: 'Only members of the ticked teams see and launch it, besides curators and admins.',
  target: 'Only members of the ticked teams launch on it, besides admins.',
};

export function LimitDialog(props: LimitProps) {
  const { kind, name } = props;
  return (
    <Dialog
      title={`Limit ${name} to teams`}
      description={`${EFFECTS[kind]} What already runs is not affected.`}
      trigger={
        kind === 'target' ? (
          <Button size="small" aria-label={`Teams of ${name}`}>
            Teams
          </Button>
        ) : (
          <Button icon={<Users />}>Teams</Button>
        )
      }
    >
      {(close) => <LimitForm {...props} onClose={close} />}
    </Dialog>
  );
}

function LimitForm({ kind, name, teams, onClose }: LimitProps & { onClose: () => void }) {
  const router = useRouter();
  const { data: all, error } = useTeams();
  const [chosen, setChosen] = useState(teams);
  const body = { teams: chosen };
  const save = useAction(
    () =>
      kind === 'target'
        ? api.limitTarget({ params: { name }, body })
        : api.limitBlueprint({ params: { slug: name }, body }),
    {
      onDone() {
        onClose();
        router.refresh();
      },
    },
  );
  return (
    <>
      {!all && !error && <Waiting>Reading the teams…</Waiting>}
      {all?.length === 0 && <p>There are no teams yet. An admin adds them on the Teams page.</p>}
      {all && all.length > 0 && (
        <div className="space-y-1.5">
          <CheckList
            label="Teams"
            chosen={chosen}
            onChange={setChosen}
            items={all.map((team) => ({
              value: team.name,
              label: (
                <>
                  {team.name}{' '}
                  <span className="text-dense text-muted">
                    {counted(team.memberCount, 'member')}
                  </span>
                </>
              ),
            }))}
          />
          <p className="text-dense text-muted">With none ticked, it is open to everyone.</p>
        </div>
      )}
      <ProblemBanner error={error ?? save.error} />
      <DialogActions>
        <DialogClose />
        <Button variant="primary" busy={save.busy} onClick={() => save.run()}>
          Save
        </Button>
      </DialogActions>
    </>
  );
}
