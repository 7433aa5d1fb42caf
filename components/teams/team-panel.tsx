'use client';

import { X } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useRefreshingAction } from '@/components/api/use-refreshing-action';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/controls';
import { Form } from '@/components/ui/form';
import { Panel } from '@/components/ui/panel';
import type { Team } from '@/lib/contracts/teams';

/** `suggestions` is the id of the page's list of everyone who could join. */
export function TeamPanel({ team, suggestions }: { team: Team; suggestions: string }) {
  const { name, members = [], blueprints = [], targets = [] } = team;
  const router = useRouter();
  const [who, setWho] = useState('');
  const add = useRefreshingAction(async () => {
    await api.addMember({ params: { name, who: who.trim() } });
    setWho('');
  });
  const remove = useRefreshingAction((handle: string) =>
    api.removeMember({ params: { name, who: handle } }),
  );
  const limits = [
    blueprints.length > 0 && `Blueprints: ${blueprints.join(', ')}`,
    targets.length > 0 && `Targets: ${targets.join(', ')}`,
  ].filter(Boolean);

  return (
    <Panel
      title={name}
      count={members.length}
      aside={
        <ConfirmAction
          trigger={
            <Button size="small" variant="quiet" aria-label={`Remove ${name}`}>
              Remove
            </Button>
          }
          title={`Remove the team ${name}?`}
          confirmLabel="Remove"
          write={() => api.removeTeam({ params: { name } })}
          onDone={router.refresh}
        >
          Its members keep their own environments, and lose those that are shared with the team.
        </ConfirmAction>
      }
    >
      <div className="space-y-3 p-4">
        {members.length > 0 && (
          <ul aria-label="Members" className="flex flex-wrap gap-1.5">
            {members.map(({ id, handle, name: shown, provider }) => (
              <li
                key={id}
                title={handle}
                className="flex min-w-0 items-center rounded-md bg-ink/6 pl-2 text-dense wrap-anywhere"
              >
                {shown}
                {provider && <span className="ml-1.5 text-muted">via {provider}</span>}
                <Button
                  size="small"
                  variant="quiet"
                  icon={<X />}
                  aria-label={`Take ${shown} out of ${name}`}
                  onClick={() => remove.run(handle)}
                />
              </li>
            ))}
          </ul>
        )}
        {members.some(({ provider }) => provider) && (
          <p className="text-dense text-muted">
            Members via a provider follow their groups there, so one who is taken out returns at
            their next sign-in.
          </p>
        )}
        <Form
          className="flex gap-2"
          onSubmit={() => {
            if (who.trim()) add.run();
          }}
        >
          <Input
            aria-label={`New member of ${name}`}
            placeholder="Address or service account"
            list={suggestions}
            value={who}
            onChange={({ target }) => setWho(target.value)}
          />
          <Button type="submit" busy={add.busy}>
            Add
          </Button>
        </Form>
        <ProblemBanner error={add.error ?? remove.error} />
        <p className="text-dense wrap-anywhere text-muted">
          {limits.join(' · ') || 'No blueprint or target is limited to it.'}
        </p>
      </div>
    </Panel>
  );
}
