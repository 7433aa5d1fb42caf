import { launchLine } from '@/lib/cli/output/blueprint';
import { heldLines } from '@/lib/cli/output/rehearsal';
import type { Portal } from '@/lib/cli/remote';
import type { BlueprintDetail } from '@/lib/contracts/blueprints';
import { isOpen } from '@/lib/domain/rehearsal/run';

const RECENT_REHEARSALS = 10;

/** Says what has become of a version that was saved or published, and what that has started. */
export async function showReleased<Saved extends BlueprintDetail>(
  { api, json, show }: Portal,
  saved: Saved,
  headline: (saved: Saved) => string,
): Promise<void> {
  const request = { params: { slug: saved.slug }, query: { limit: RECENT_REHEARSALS } };
  const runs = saved.rehearsal && !json ? (await api.listRehearsals(request)).items : [];
  const run = runs.find((each) => each.version === saved.version && isOpen(each));
  show(
    saved,
    (safe) =>
      heldLines(safe) ?? [
        headline(safe),
        launchLine(safe),
        ...(run
          ? [
              `It is being rehearsed. Wait for that with: stacklease rehearsal show ${safe.slug} ${run.number} --wait`,
            ]
          : []),
      ],
  );
}
