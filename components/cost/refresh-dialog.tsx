'use client';

import { RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { useRefreshingAction } from '@/components/api/use-refreshing-action';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/controls';
import { Dialog, DialogActions, DialogClose } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import type { Target } from '@/lib/contracts/targets';
import { refreshSentence } from '@/lib/domain/cost/wording';

interface Props {
  region: string;
  /** Those that may have a price list. */
  targets: Pick<Target, 'name' | 'region' | 'simulated'>[];
}

export function RefreshDialog({ region, targets }: Props) {
  const [chosen, choose] = useState<string>();
  const real = targets.filter(({ simulated }) => !simulated);
  const usual = real.find((each) => each.region === region) ?? real[0] ?? targets[0];
  const target = chosen ?? usual?.name;
  const refresh = useRefreshingAction((name: string) =>
    api.refreshRates({ body: { target: name, region } }),
  );
  return (
    <Dialog
      title={`Refresh the rates of ${region}`}
      description="This reads AWS's Pricing API, and can take a few minutes. Edited rates stay, and if it fails nothing changes."
      trigger={
        <Button variant="primary" icon={<RefreshCw />}>
          Refresh from AWS
        </Button>
      }
    >
      {target ? (
        <Field label="Ask through" hint="Its credentials need pricing:GetProducts.">
          {(control) => (
            <Select {...control} value={target} onChange={(event) => choose(event.target.value)}>
              {targets.map(({ name, simulated }) => (
                <option key={name} value={name}>
                  {name}
                  {simulated && ' (Simulated)'}
                </option>
              ))}
            </Select>
          )}
        </Field>
      ) : (
        <Banner tone="neutral" title="Connect an AWS account first, whose credentials can ask." />
      )}
      <ProblemBanner error={refresh.error} />
      {refresh.result && <Banner tone="success" title={refreshSentence(refresh.result)} />}
      <DialogActions>
        <DialogClose>Close</DialogClose>
        {target && (
          <Button variant="primary" busy={refresh.busy} onClick={() => refresh.run(target)}>
            Refresh
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
