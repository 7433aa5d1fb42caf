import { Hourglass } from 'lucide-react';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import type { Blueprint } from '@/lib/contracts/blueprints';
import { isOpen } from '@/lib/domain/rehearsal/run';
import { heldSentence, rehearsalsPath } from '@/lib/domain/rehearsal/wording';
import { KeepFresh } from './keep-fresh';

/** `besideRuns` is for the page that lists them, which keeps itself fresh. */
export function HeldBanner({
  blueprint,
  besideRuns,
}: {
  blueprint: Blueprint;
  besideRuns: boolean;
}) {
  const { slug, held, currentVersion, source } = blueprint;
  if (!held) return null;
  const isWaiting = isOpen(held);
  const isEditable = !isWaiting && !source;
  return (
    <Banner
      tone={isWaiting ? 'accent' : 'warning'}
      icon={isWaiting ? Hourglass : undefined}
      title={heldSentence(held, currentVersion)}
      actions={
        (!besideRuns || isEditable) && (
          <>
            {!besideRuns && (
              <ButtonLink size="small" href={rehearsalsPath(slug)}>
                See the rehearsal
              </ButtonLink>
            )}
            {isEditable && (
              <ButtonLink size="small" href={`/blueprints/${slug}/edit?version=${held.version}`}>
                Edit version {held.version}
              </ButtonLink>
            )}
          </>
        )
      }
    >
      {isWaiting && !besideRuns && <KeepFresh blueprint={slug} number={held.rehearsal} />}
    </Banner>
  );
}
