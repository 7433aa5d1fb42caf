import { counted } from '@/lib/domain/words';

export const AREAS = {
  settings: 'Settings',
  database: 'Database',
  migrations: 'Migrations',
  key: 'Encryption key',
  portal: 'Portal',
  address: 'URL and proxy',
  clock: 'Clock',
  workers: 'Workers',
  expiry: 'Expiry',
  targets: 'Targets',
  channels: 'Channels',
  sign_in: 'Sign-in',
} as const;
export type Area = keyof typeof AREAS;

export const CHECK_OUTCOMES = ['passed', 'warning', 'failed'] as const;

export interface Check {
  area: Area;
  outcome: (typeof CHECK_OUTCOMES)[number];
  message: string;
  remedy: string | null;
}

/** No fault can be reported without its remedy. */
export function checksOf(area: Area) {
  const fault =
    (outcome: Check['outcome']) =>
    (message: string, remedy: string): Check => ({ area, outcome, message, remedy });
  return {
    passed: (message: string): Check => ({ area, outcome: 'passed', message, remedy: null }),
    warning: fault('warning'),
    failed: fault('failed'),
  };
}

export function summaryOf(checks: Check[]): { outcome: Check['outcome']; text: string } {
  const [faults = 0, warnings = 0] = ['failed', 'warning'].map(
    (outcome) => checks.filter((check) => check.outcome === outcome).length,
  );
  const also = warnings > 0 ? ` and ${counted(warnings, 'warning')}` : '';
  if (faults > 0) return { outcome: 'failed', text: `Found ${counted(faults, 'fault')}${also}` };
  if (warnings > 0)
    return { outcome: 'warning', text: `Found no fault, but ${counted(warnings, 'warning')}` };
  return { outcome: 'passed', text: 'All is well' };
}
