'use client';

import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { Fact, Facts } from '@/components/ui/facts';
import { Time } from '@/components/ui/time';
import type { CliLogin } from '@/lib/contracts/cli-logins';
import { duration } from '@/lib/domain/duration';
import { SCOPE_DESCRIPTIONS } from '@/lib/domain/roles';

export function AnswerLogin({ login, handle }: { login: CliLogin; handle: string }) {
  const { code, machine, address, scope, ttlSeconds, createdAt } = login;
  const answer = useAction((approved: boolean) =>
    api.answerLogin({ params: { code }, body: { approved } }),
  );
  const { approved } = answer.result ?? login;
  if (approved) return <Banner tone="success" title="Approved. You can go back to the terminal." />;
  if (approved === false)
    return <Banner tone="neutral" title="Denied. The command gets no token." />;
  return (
    <>
      <p className="rounded-lg border bg-sunken py-4 text-center font-mono text-2xl font-semibold tracking-widest">
        {code}
      </p>
      <div className="rounded-lg border">
        <Facts>
          <Fact label="Acts as">{handle}</Fact>
          <Fact label="Machine">
            {machine}, from {address}
          </Fact>
          <Fact label="Asked">
            <Time at={createdAt} />
          </Fact>
          <Fact label="Scope">{SCOPE_DESCRIPTIONS[scope]}</Fact>
          <Fact label="Lasts">{duration(ttlSeconds * 1000).replace(/ 0+[hms]$/, '')}</Fact>
        </Facts>
      </div>
      <Banner tone="warning" title="If someone sent you this link, deny it.">
        <p className="text-muted">Approving would let them act as you.</p>
      </Banner>
      <ProblemBanner error={answer.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={() => answer.run(false)}>Deny</Button>
        <Button variant="primary" busy={answer.busy} onClick={() => answer.run(true)}>
          Approve
        </Button>
      </div>
    </>
  );
}
