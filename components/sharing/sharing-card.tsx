import { useQuery } from '@tanstack/react-query';
import { Lock, Users } from 'lucide-react';
import { useEffect, useState } from 'react';
import { api } from '@/components/api/client';
import { SummaryRow } from '@/components/environment/summary-row';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { SHARE_LEVELS, type Share } from '@/lib/contracts/sharing';
import { isActiveJob } from '@/lib/domain/lifecycle/status';
import { HandOver } from './hand-over';
import { labelOf, ShareDialog } from './share-dialog';

interface SharingCardProps {
  environment: EnvironmentDetail;
  /** As the page was rendered with them. */
  shares: Share[];
  isAdmin: boolean;
}

/** Who else sees an environment, and the ways to change that. */
export function SharingCard({ environment, shares: rendered, isAdmin }: SharingCardProps) {
  const { id, access, owner, sequence } = environment;
  const { data: shares, refetch } = useQuery({
    queryKey: ['shares', id],
    queryFn: async ({ signal }) => (await api.listShares({ params: { ref: id }, signal })).items,
    initialData: rendered,
    staleTime: Infinity,
    gcTime: 0,
  });
  // A running job changes the environment every moment, so shares are read again only after it.
  const [renderedSequence] = useState(sequence);
  const settled = isActiveJob(environment.job) ? renderedSequence : sequence;
  useEffect(() => {
    if (settled !== renderedSequence) void refetch();
  }, [settled, renderedSequence, refetch]);

  const summary = SHARE_LEVELS.toReversed().flatMap((level) => {
    const names = shares.filter((share) => share.level === level).map(labelOf);
    return names.length > 0 ? `To ${level}: ${names.join(', ')}.` : [];
  });

  return (
    <SummaryRow
      label="Sharing"
      icon={shares.length > 0 ? Users : Lock}
      title={
        access === 'full' ? (shares.length > 0 ? 'Shared' : 'Not shared') : `You can ${access} it`
      }
      note={summary.join(' ') || `Only ${owner.name} and admins see it.`}
      actions={
        access === 'full' && (
          <>
            <ShareDialog environment={environment} shares={shares} onChange={refetch} />
            <HandOver environment={environment} keepsAccess={isAdmin} />
          </>
        )
      }
    />
  );
}
