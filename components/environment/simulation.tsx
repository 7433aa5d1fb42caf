import { Cloud } from 'lucide-react';
import { SimulatedBadge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Fact, Facts } from '@/components/ui/facts';
import { PageHeader } from '@/components/ui/page-header';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { entryOf } from '@/lib/domain/template/types';
import { counted } from '@/lib/domain/words';

interface SimulationProps {
  environment: EnvironmentDetail;
  /** The key of the output that was followed. */
  output: string | undefined;
  isAdmin: boolean;
  launches: boolean;
}

/** What stands behind an address that the simulator has made up. */
export function Simulation({ environment, output = '', isAdmin, launches }: SimulationProps) {
  const { id, name, blueprint, outputs, outputDescriptions, resources } = environment;
  const [address, description] = [entryOf(outputs, output), entryOf(outputDescriptions, output)];
  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title="Nothing runs at this address"
        back={{ href: `/environments/${id}`, label: name }}
        badges={<SimulatedBadge />}
      >
        {name} was launched on a simulator of CloudFormation, so its addresses are made up. In an
        AWS account, the link would have opened the real thing.
      </PageHeader>
      <div className="card">
        <Facts>
          {address && (
            <Fact label={`The output ${output}`}>
              <span className="min-w-0">
                <code>{address}</code>
                <span className="block text-muted">{description}</span>
              </span>
            </Fact>
          )}
          <Fact label="What was real">
            The template of {blueprint.name} was checked and evaluated with your inputs. Its{' '}
            {counted(resources.length, 'resource')} went through CloudFormation&apos;s events in the
            order of their dependencies.
          </Fact>
          <Fact label="What was not">
            No server started, no script ran and nothing was billed. Permissions and quotas were not
            checked.
          </Fact>
        </Facts>
      </div>
      <div className="mt-5 flex flex-wrap items-center gap-3">
        {isAdmin && (
          <ButtonLink href="/targets/new" variant="primary" icon={<Cloud />}>
            Connect an AWS account
          </ButtonLink>
        )}
        {launches && blueprint.visible && !environment.adopted && (
          <ButtonLink href={`/blueprints/${blueprint.slug}/launch`}>
            Launch on another target
          </ButtonLink>
        )}
        {!isAdmin && <p className="text-dense text-muted">An admin can connect an AWS account.</p>}
      </div>
    </div>
  );
}
