import { Panel } from '@/components/ui/panel';
import type { Admission } from '@/lib/contracts/guardrails';

/** The limits that hold for a form, so that nobody has to find them by trying. */
export function RulesPanel({ rules = [] }: { rules?: Admission['rules'] }) {
  if (rules.length === 0) return null;
  return (
    <Panel title="Guardrails" count={rules.length}>
      <ul className="divide-y text-dense wrap-anywhere">
        {rules.map(({ name, effect, allows, inUse }) => (
          <li key={name} className="px-4 py-2.5">
            <p className="font-medium">{name}</p>
            {allows.map((phrase) => (
              <p key={phrase} className="text-muted">
                Allows {phrase}.
              </p>
            ))}
            {inUse.length > 0 && <p>{inUse.join(' ')}</p>}
            {effect === 'approval' && (
              <p className="text-muted">
                {allows.length > 0 ? 'Anything else' : 'Every request'} needs approval.
              </p>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
