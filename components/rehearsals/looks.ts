import { Ban, CircleCheck, CircleX, Clock, LoaderCircle } from 'lucide-react';
import type { StatusLook } from '@/components/ui/status';
import type { RehearsalStatus } from '@/lib/domain/rehearsal/run';

export const REHEARSAL_LOOKS: Record<RehearsalStatus, StatusLook> = {
  queued: { label: 'Queued', icon: Clock, tone: 'neutral' },
  launching: { label: 'Launching', icon: LoaderCircle, tone: 'accent' },
  tearing_down: { label: 'Tearing down', icon: LoaderCircle, tone: 'accent' },
  passed: { label: 'Passed', icon: CircleCheck, tone: 'success' },
  failed: { label: 'Failed', icon: CircleX, tone: 'danger' },
  cancelled: { label: 'Cancelled', icon: Ban, tone: 'neutral' },
};
