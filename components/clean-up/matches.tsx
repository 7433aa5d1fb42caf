import { environmentLook } from '@/components/environment/status-looks';
import { ADOPTED } from '@/components/environment/version';
import { Deadline } from '@/components/lease/deadline';
import { SimulatedBadge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { PanelNote } from '@/components/ui/panel';
import { Status } from '@/components/ui/status';
import { Table, Td, Th, WIDE_ONLY } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { CleanUp } from '@/lib/contracts/clean-up';

const TICK = 'block size-4 accent-action';

interface MatchesProps extends CleanUp {
  ticked: string[];
  unticked: ReadonlySet<string>;
  onUntick: (unticked: ReadonlySet<string>) => void;
}

export function Matches({ items, more, ticked, unticked, onUntick }: MatchesProps) {
  if (items.length === 0)
    return (
      <div className="card">
        <PanelNote>No environment matches.</PanelNote>
      </div>
    );
  const eligible = items.filter(({ skipped }) => !skipped).map(({ environment }) => environment.id);
  const toggle = (id: string) =>
    onUntick(
      new Set(unticked.has(id) ? [...unticked].filter((each) => each !== id) : [...unticked, id]),
    );
  return (
    <div className="overflow-hidden card">
      <Table
        label="Matching environments"
        head={
          <>
            <Th className="w-0 pr-0">
              <input
                type="checkbox"
                aria-label="All"
                className={TICK}
                checked={ticked.length > 0 && ticked.length === eligible.length}
                onChange={({ target }) => onUntick(new Set(target.checked ? [] : eligible))}
              />
            </Th>
            <Th>Name</Th>
            <Th>Status</Th>
            <Th className={WIDE_ONLY}>Owner</Th>
            <Th className={WIDE_ONLY}>Expires</Th>
            <Th className={`text-right ${WIDE_ONLY}`}>Created</Th>
          </>
        }
      >
        {items.map(({ environment, skipped }) => {
          const { id, name, blueprint, target, simulated, owner, createdAt } = environment;
          return (
            <tr key={id}>
              <Td className="pr-0">
                <input
                  type="checkbox"
                  aria-label={name}
                  className={TICK}
                  disabled={skipped !== null}
                  checked={ticked.includes(id)}
                  onChange={() => toggle(id)}
                />
              </Td>
              <Td className="py-2.5">
                <div className="flex flex-wrap items-center gap-x-2">
                  <Link href={`/environments/${id}`} className="font-medium hover:underline">
                    {name}
                  </Link>
                  {simulated && <SimulatedBadge />}
                </div>
                <p className="text-dense text-muted">
                  {skipped
                    ? `Passed over. ${skipped}`
                    : `${environment.adopted ? ADOPTED : blueprint.slug} on ${target}`}
                </p>
              </Td>
              <Td>
                <Status look={environmentLook(environment)} />
              </Td>
              <Td className={WIDE_ONLY}>{owner.name}</Td>
              <Td className={WIDE_ONLY}>
                <Deadline environment={environment} />
              </Td>
              <Td className={`text-right text-muted ${WIDE_ONLY}`}>
                <Time at={createdAt} />
              </Td>
            </tr>
          );
        })}
      </Table>
      {more > 0 && (
        <PanelNote>These are the oldest. {more.toLocaleString('en')} more match.</PanelNote>
      )}
    </div>
  );
}
