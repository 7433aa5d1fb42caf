import { Copy } from 'lucide-react';
import { Banner } from '@/components/ui/banner';
import { ButtonLink } from '@/components/ui/button';
import { twinWarning } from '@/lib/domain/pools/wording';

export function TwinBanner({ twins }: { twins: string[] }) {
  if (twins.length === 0) return null;
  const links = twins.map((name) => (
    <ButtonLink key={name} size="small" href={`/pools/${name}`}>
      Open {name}
    </ButtonLink>
  ));
  return (
    <Banner tone="warning" icon={Copy} title="Another pool keeps the same" actions={links}>
      <p>{twinWarning(twins)}</p>
    </Banner>
  );
}
