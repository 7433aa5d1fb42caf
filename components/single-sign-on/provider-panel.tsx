'use client';

import { CircleCheck, CircleX, PlugZap, TriangleAlert } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { ROLE_LABELS } from '@/components/access/role-select';
import { api } from '@/components/api/client';
import { ConfirmAction } from '@/components/api/confirm-action';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useAction } from '@/components/api/use-action';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy';
import { Fact, Facts } from '@/components/ui/facts';
import { Panel } from '@/components/ui/panel';
import { Status, type StatusLook } from '@/components/ui/status';
import type { Provider, ProviderCheck } from '@/lib/contracts/sign-in';
import { describeRules } from '@/lib/domain/sign-in/rules';
import { ProviderDialog, type Setting } from './provider-dialog';

const LOOKS: Record<ProviderCheck['outcome'], StatusLook> = {
  passed: { label: 'Passed', icon: CircleCheck, tone: 'success' },
  warning: { label: 'Warning', icon: TriangleAlert, tone: 'warning' },
  failed: { label: 'Failed', icon: CircleX, tone: 'danger' },
};

export function ProviderPanel({ provider, ...setting }: Setting & { provider: Provider }) {
  const { name, label, kind, url, enabled, redirectUri, mappings, defaultRole, peopleCount } =
    provider;
  const router = useRouter();
  const params = { name };
  const test = useAction(() => api.testProvider({ params }));
  return (
    <Panel
      title={enabled ? label : `${label} (turned off)`}
      aside={
        <div className="flex gap-2 text-ink">
          <Button size="small" icon={<PlugZap />} busy={test.busy} onClick={() => test.run()}>
            Test
          </Button>
          <ProviderDialog provider={provider} {...setting} />
          <ConfirmAction
            trigger={<Button size="small">Remove</Button>}
            title={`Remove ${label}?`}
            confirmLabel="Remove"
            write={() => api.removeProvider({ params })}
            onDone={router.refresh}
          >
            Nobody signs in through it any more. Its people keep their sessions, roles and teams,
            which admins manage by hand from then on.
          </ConfirmAction>
        </div>
      }
    >
      <div aria-live="polite" className="space-y-2 border-b bg-sunken px-4 py-3 empty:hidden">
        <ProblemBanner error={test.error} />
        {test.result?.checks.map(({ outcome, message }) => (
          <div
            key={message}
            className="grid items-start gap-x-3 text-dense wrap-anywhere sm:grid-cols-[5rem_1fr]"
          >
            <Status look={LOOKS[outcome]} />
            <p>{message}</p>
          </div>
        ))}
      </div>
      <Facts>
        <Fact label={kind === 'oidc' ? 'Issuer' : 'GitHub'}>{url}</Fact>
        <Fact label="Redirect URI">
          <code>{redirectUri}</code>
          <CopyButton text={redirectUri} what="the redirect URI" />
        </Fact>
        <Fact label="Lets in">
          <p className="first-letter:uppercase">
            {describeRules(provider) ?? 'Only people who were added or invited'}
          </p>
        </Fact>
        <Fact label="Roles and teams">
          <ul className="space-y-1">
            {mappings.map(({ group, role, team }, index) => (
              <li key={index}>
                <code>{group}</code> <span className="text-muted">gives</span>{' '}
                {[role && ROLE_LABELS[role], team && `the team ${team}`]
                  .filter(Boolean)
                  .join(' and ')}
              </li>
            ))}
            <li>
              {ROLE_LABELS[defaultRole]} <span className="text-muted">by default</span>
            </li>
          </ul>
        </Fact>
        <Fact label="People linked">{peopleCount.toLocaleString('en')}</Fact>
      </Facts>
    </Panel>
  );
}
