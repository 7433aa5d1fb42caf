import type { Metadata } from 'next';
import { z } from 'zod';
import { queryOf, type PageProps } from '@/app/search-params';
import { BlueprintHeader } from '@/components/blueprint/header';
import { RehearsalsView } from '@/components/rehearsals/rehearsals-view';
import { SettingsDialog } from '@/components/rehearsals/settings-dialog';
import { Pager } from '@/components/ui/pager';
import { MAX_PAGE_SIZE } from '@/lib/contracts/common';
import { rehearsalsPath } from '@/lib/domain/rehearsal/wording';
import { orNotFound, pageContextFor } from '@/lib/server/http/page';
import { getBlueprint } from '@/lib/server/services/blueprints/get';
import { getLaunchForms } from '@/lib/server/services/choices/forms';
import { findRehearsalSettings } from '@/lib/server/services/rehearsals/get-settings';
import { listRehearsals } from '@/lib/server/services/rehearsals/list';
import { canLaunchAnywhere } from '@/lib/server/services/targets/can-launch';
import { listTargets } from '@/lib/server/services/targets/list';

type Props = PageProps<{ slug: string }>;

const PAGE_SIZE = 30;
const querySchema = z
  .object({
    cursor: z
      .string()
      .regex(/^\d{1,9}$/)
      .optional(),
  })
  .catch({});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `Rehearsals of ${(await params).slug}` };
}

export default async function RehearsalsPage(props: Props) {
  const context = await pageContextFor('curator');
  const { role } = context.actor;
  const { slug } = await props.params;
  const { cursor } = querySchema.parse(await queryOf(props));
  // Read first, so that a page which shows a run as ended also shows what followed from that.
  const { items, nextCursor } = await orNotFound(
    listRehearsals(context, slug, { cursor, limit: PAGE_SIZE }),
  );
  const [blueprint, settings, launches] = await Promise.all([
    getBlueprint(context, slug),
    findRehearsalSettings(context, slug),
    canLaunchAnywhere(context),
  ]);

  async function editor() {
    const version = blueprint.held?.version ?? blueprint.version;
    const { usual, byTarget } = await getLaunchForms(context, { slug, version });
    const targets = await listTargets(context, { limit: MAX_PAGE_SIZE });
    return (
      <SettingsDialog
        {...{ slug, settings }}
        forms={{ usual, byTarget }}
        targets={targets.items.map(({ name, simulated }) => ({ name, simulated }))}
      />
    );
  }

  return (
    <>
      <BlueprintHeader {...{ blueprint, role, launches }} tab="Rehearsals" />
      <RehearsalsView
        {...{ blueprint, settings }}
        runs={items}
        editor={role === 'admin' && (await editor())}
      />
      <Pager path={rehearsalsPath(slug)} query={{ cursor }} nextCursor={nextCursor} />
    </>
  );
}
