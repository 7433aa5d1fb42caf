import { clsx } from 'clsx';
import { CircleX, TriangleAlert } from 'lucide-react';
import type { Finding } from '@/lib/domain/finding';
import { counted } from '@/lib/domain/words';

const COUNTED = [
  ['error', CircleX, 'text-danger'],
  ['warning', TriangleAlert, 'text-warning'],
] as const;

export function Counts({ findings }: { findings: Finding[] }) {
  return COUNTED.map(([severity, Icon, color]) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    if (count === 0) return null;
    return (
      <span
        key={severity}
        role="img"
        aria-label={counted(count, severity)}
        className={clsx('flex items-center gap-1 font-sans text-xs tabular-nums', color)}
      >
        <Icon className="size-3.5" />
        {count}
      </span>
    );
  });
}
