import { SimulatedBadge } from '@/components/ui/badge';
import { Banner } from '@/components/ui/banner';
import { CopyButton } from '@/components/ui/copy';
import { ExternalLink } from '@/components/ui/external-link';
import { Fact, Facts } from '@/components/ui/facts';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { TemplateDialog } from './template-dialog';

export function Stacks({
  id,
  stacks,
  simulated,
}: Pick<EnvironmentDetail, 'id' | 'stacks' | 'simulated'>) {
  return (
    <div className="min-w-0 space-y-4">
      {stacks.map(({ key, name, stackId, status, accountId, region, consoleUrl }) => (
        <Panel
          key={name}
          title={key ? `Stack ${key}` : 'Stack'}
          aside={
            <span className="flex items-center gap-2">
              <TemplateDialog environmentId={id} stack={key} />
              {simulated ? (
                <SimulatedBadge />
              ) : (
                consoleUrl && <ExternalLink href={consoleUrl}>Open in the AWS console</ExternalLink>
              )}
            </span>
          }
        >
          <Facts>
            <Fact label="Name">
              <code>{name}</code>
              <CopyButton text={name} what="the stack's name" />
            </Fact>
            <Fact label="Status">{status ? <code>{status}</code> : 'Not created'}</Fact>
            <Fact label="Account">
              <code>{accountId}</code>
            </Fact>
            <Fact label="Region">
              <code>{region}</code>
            </Fact>
            {stackId && (
              <Fact label="Id">
                <code className="min-w-0 text-xs leading-5 break-all text-muted">{stackId}</code>
                <CopyButton text={stackId} what="the stack's id" />
              </Fact>
            )}
          </Facts>
        </Panel>
      ))}
    </div>
  );
}

export function ChangedOutsideBanner({ stacks }: Pick<EnvironmentDetail, 'stacks'>) {
  const stack = stacks.find(({ changedOutsideAt }) => changedOutsideAt);
  if (!stack?.changedOutsideAt) return null;
  return (
    <Banner
      tone="warning"
      title={
        <>
          Its stack was updated outside the portal <Time at={stack.changedOutsideAt} />
        </>
      }
    >
      <p>
        The stack is in <code>{stack.status}</code>. The outputs here are current, and the inputs
        and resources are those that the portal last gave it.
      </p>
    </Banner>
  );
}
