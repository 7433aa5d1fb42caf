import type { Source } from '@/lib/generated/prisma/client';

/** A source's settings as the audit log may keep them. */
export function auditedSettings({ url, branch, folder, intervalSeconds, sealedToken }: Source) {
  return { url, branch, folder, intervalSeconds, hasToken: sealedToken !== null };
}
