import {
  CircleCheck,
  CircleMinus,
  CirclePause,
  CircleX,
  LoaderCircle,
  Moon,
  UserCheck,
} from 'lucide-react';
import type { StatusLook } from '@/components/ui/status';
import { POOL_STATE_LABELS, poolState, type PoolState } from '@/lib/client/pools';
import type { Pool, PoolDetail } from '@/lib/contracts/pools';

const MARKS: Record<PoolState, Omit<StatusLook, 'label'>> = {
  full: { icon: CircleCheck, tone: 'success' },
  filling: { icon: LoaderCircle, tone: 'accent' },
  closed: { icon: Moon, tone: 'neutral' },
  failing: { icon: CircleX, tone: 'danger' },
  held: { icon: CirclePause, tone: 'warning' },
  off: { icon: CircleMinus, tone: 'neutral' },
};

export function poolLook(pool: Pool): StatusLook {
  const state = poolState(pool);
  return { ...MARKS[state], label: POOL_STATE_LABELS[state] };
}

export const MEMBER_LOOKS: Record<PoolDetail['members'][number]['state'], StatusLook> = {
  ready: { ...MARKS.full, label: 'Ready' },
  filling: { ...MARKS.filling, label: 'Launching' },
  failed: { ...MARKS.failing, label: 'Failed' },
  unhealthy: { ...MARKS.failing, label: 'Being replaced' },
  taken: { icon: UserCheck, tone: 'neutral', label: 'In use' },
};
