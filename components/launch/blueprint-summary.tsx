import { ShieldAlert } from 'lucide-react';
import { resourceCountOf, shortType } from '@/components/catalog/services';
import { Panel } from '@/components/ui/panel';
import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import type { LaunchForecast } from '@/lib/contracts/forecasts';
import { countTypes } from '@/lib/domain/blueprint/count-types';

export type Summarized = Pick<BlueprintDetail, 'resourceTypes' | 'capabilities'>;

/** The templates' resources, until the forecast says which the form's inputs come to. */
export function BlueprintSummary({
  blueprint,
  forecast,
}: {
  blueprint: Summarized;
  forecast?: LaunchForecast;
}) {
  const { capabilities } = blueprint;
  const resourceTypes = forecast?.resources.length
    ? countTypes(forecast.resources.map(({ resourceType }) => resourceType))
    : blueprint.resourceTypes;
  const expands = capabilities.includes('CAPABILITY_AUTO_EXPAND');
  return (
    <Panel title="What it creates" count={resourceCountOf(resourceTypes)}>
      <ul
        tabIndex={0}
        aria-label="Resource types"
        className="max-h-[30vh] overflow-y-auto px-4 py-2.5 text-dense -outline-offset-2"
      >
        {resourceTypes.map(({ type, count }) => (
          <li key={type} className="flex justify-between gap-3 py-1">
            <span className="wrap-anywhere">{shortType(type)}</span>
            <span className="text-muted tabular-nums">{count}</span>
          </li>
        ))}
      </ul>
      {capabilities.length > 0 && (
        <p className="flex gap-2 border-t px-4 py-3 text-dense text-muted">
          <ShieldAlert className="mt-0.5" />
          {expands
            ? 'It uses macros or nested stacks, which may add resources and IAM permissions.'
            : 'It creates IAM resources, which grant permissions in the account.'}
        </p>
      )}
    </Panel>
  );
}
