import { CircleCheck, CircleMinus, CircleX, Clock, TimerOff } from 'lucide-react';
import type { StatusLook } from '@/components/ui/status';
import type { ApprovalStatus } from '@/lib/domain/guardrails/approval';

export const APPROVAL_LOOKS: Record<ApprovalStatus, StatusLook> = {
  pending: { label: 'Waiting', icon: Clock, tone: 'warning' },
  approved: { label: 'Approved', icon: CircleCheck, tone: 'success' },
  rejected: { label: 'Rejected', icon: CircleX, tone: 'danger' },
  withdrawn: { label: 'Withdrawn', icon: CircleMinus, tone: 'neutral' },
  lapsed: { label: 'Lapsed', icon: TimerOff, tone: 'neutral' },
};
