import { Badge } from '@/components/ui/badge';
import { Fact, Facts } from '@/components/ui/facts';
import { Panel, PanelNote } from '@/components/ui/panel';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { NOUNS } from '@/lib/domain/compose/findable';
import { NEW_KEY_PAIR } from '@/lib/domain/hosts/key-pair';

export function Inputs({ parameters }: Pick<EnvironmentDetail, 'parameters'>) {
  return (
    <Panel title="Inputs" count={parameters.length}>
      {parameters.length === 0 ? (
        <PanelNote>This blueprint takes no inputs.</PanelNote>
      ) : (
        <Facts>
          {parameters.map(({ name, label, value, given }) => (
            <Fact key={name} label={label}>
              {value === NEW_KEY_PAIR ? (
                'Made for this environment'
              ) : value ? (
                <code className="min-w-0 whitespace-pre-wrap">{value}</code>
              ) : (
                <span className="text-muted">Empty</span>
              )}
              {!given && <Badge>Default</Badge>}
            </Fact>
          ))}
        </Facts>
      )}
    </Panel>
  );
}

/** What was looked up on the target, and the environments that it uses. */
export function Found({ found }: Pick<EnvironmentDetail, 'found'>) {
  if (found.length === 0) return null;
  return (
    <Panel title="Looked up" count={found.length}>
      <Facts>
        {found.map(({ name, kind, value }) => (
          <Fact key={`${kind} ${name}`} label={name}>
            <code className="min-w-0">{value}</code>
            <Badge>{kind === 'environment' ? 'Environment' : NOUNS[kind]}</Badge>
          </Fact>
        ))}
      </Facts>
    </Panel>
  );
}
