import { X } from 'lucide-react';
import { useId, useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { useCheckedForm } from '@/components/api/use-checked-form';
import { useTeams } from '@/components/teams/use-teams';
import { Button } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/controls';
import { Dialog, DialogActions, DialogClose } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import type { Environment } from '@/lib/contracts/environments';
import { SHARE_LEVELS, TEAM_PREFIX, type Share, type ShareLevel } from '@/lib/contracts/sharing';

interface ShareProps {
  environment: Environment;
  shares: Share[];
  onChange: () => Promise<unknown>;
}

export function labelOf({ kind, name }: Share): string {
  return kind === 'team' ? `${name} (team)` : name;
}

export function ShareDialog(props: ShareProps) {
  return (
    <Dialog
      title={`Share ${props.environment.name}`}
      description="To view is to see its outputs, events and hosts. To manage is also to update, extend and tear it down, and to reveal its secrets."
      trigger={<Button size="small">Share</Button>}
    >
      <Shares {...props} />
      <DialogActions>
        <DialogClose>Done</DialogClose>
      </DialogActions>
    </Dialog>
  );
}

function Shares({ environment: { id: ref }, shares, onChange }: ShareProps) {
  const suggestions = useId();
  const { data: teams = [] } = useTeams();
  const [typed, setTyped] = useState('');
  const [level, setLevel] = useState<ShareLevel>('view');
  const change = useAction(async (share: { who: string; level?: ShareLevel }) => {
    const params = { ref, who: share.who };
    await (share.level
      ? api.putShare({ params, body: { level: share.level } })
      : api.removeShare({ params }));
    await onChange();
  });
  const who = typed.trim();
  const form = useCheckedForm(
    { who: !who && 'Say whom to share it with.' },
    async () => {
      await api.putShare({ params: { ref, who }, body: { level } });
      await onChange();
    },
    { onDone: () => setTyped('') },
  );

  return (
    <>
      <Form className="space-y-2" {...form.props}>
        <Field
          label="Person or team"
          error={form.errorOn('who')}
          hint={`An address, a service account’s name, or ${TEAM_PREFIX}name.`}
        >
          {(control) => (
            <Input
              {...control}
              list={suggestions}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
        </Field>
        <datalist id={suggestions}>
          {teams.map(({ name }) => (
            <option key={name} value={TEAM_PREFIX + name} />
          ))}
        </datalist>
        <div className="flex gap-2">
          <LevelSelect label="Access" className="flex-1" value={level} onChange={setLevel} />
          <Button type="submit" variant="primary" busy={form.busy}>
            Share
          </Button>
        </div>
        <ProblemBanner {...form.problem} />
      </Form>
      {shares.length > 0 && (
        <ul aria-label="Shared with" className="divide-y border-y">
          {shares.map((share) => (
            <li key={share.who} className="flex items-center gap-2 py-2">
              <span className="min-w-0 flex-1" title={share.who}>
                {labelOf(share)}
              </span>
              <LevelSelect
                label={`Access of ${share.name}`}
                className="w-38 shrink-0"
                value={share.level}
                onChange={(next) => change.run({ who: share.who, level: next })}
              />
              <Button
                size="small"
                variant="quiet"
                icon={<X />}
                aria-label={`Stop sharing with ${share.name}`}
                onClick={() => change.run({ who: share.who })}
              />
            </li>
          ))}
        </ul>
      )}
      <ProblemBanner error={change.error} />
    </>
  );
}

interface LevelSelectProps {
  label: string;
  className: string;
  value: ShareLevel;
  onChange: (level: ShareLevel) => void;
}

function LevelSelect({ label, onChange, ...props }: LevelSelectProps) {
  return (
    <Select
      aria-label={label}
      {...props}
      onChange={({ target }) => onChange(target.value as ShareLevel)}
    >
      {SHARE_LEVELS.map((level) => (
        <option key={level} value={level}>
          Can {level}
        </option>
      ))}
    </Select>
  );
}
