import { timingSafeEqual } from 'node:crypto';
import { roleWithin } from '@/lib/domain/roles';
import { DAY } from '@/lib/domain/typed-time';
import { asActor, withMemberships, type Actor } from '@/lib/server/core/actor';
import { sha256 } from '@/lib/server/core/ids';
import type { Db } from '@/lib/server/db/client';

export const SESSION_SECONDS = 30 * DAY;

/** Spares a busy token a write for each request. */
const LAST_USE_PRECISION_MS = 60_000;

/** A token that is never stored, and acts as the first admin. */
export interface AdminToken {
  token: string;
  via: 'bootstrap_token' | 'local_cli';
}

export interface AuthRuntime {
  db: Db;
  installation: { id: string; firstAdminId: string };
  adminTokens: AdminToken[];
  publicUrl: string;
}

/** Browsers share cookies between ports, so each installation names its own. */
export function cookieName({ installation, publicUrl }: AuthRuntime, purpose: string): string {
  return `${isSecure(publicUrl) ? '__Host-' : ''}stacklease-${installation.id.slice(-8)}.${purpose}`;
}

export function cookieOf(runtime: AuthRuntime, purpose: string) {
  return {
    name: cookieName(runtime, purpose),
    options: {
      httpOnly: true,
      sameSite: 'lax',
      path: '/',
      secure: isSecure(runtime.publicUrl),
    } as const,
  };
}

function isSecure(url: string): boolean {
  return url.startsWith('https:');
}

export async function actorOfSession(
  { db }: AuthRuntime,
  token: string,
): Promise<Actor | undefined> {
  const session = await db.session.findUnique({
    where: {
      tokenHash: sha256(token),
      expiresAt: { gt: new Date() },
      principal: { removedAt: null },
    },
    select: { principal: withMemberships },
  });
  return session ? asActor(session.principal, 'session') : undefined;
}

export async function actorOfToken(
  runtime: AuthRuntime,
  token: string,
): Promise<Actor | undefined> {
  const { db, adminTokens, installation } = runtime;
  const tokenHash = sha256(token);
  const adminToken = adminTokens.find((known) =>
    timingSafeEqual(Buffer.from(sha256(known.token)), Buffer.from(tokenHash)),
  );
  if (adminToken) {
    const admin = await db.principal.findUniqueOrThrow({
      where: { id: installation.firstAdminId },
      ...withMemberships,
    });
    return asActor(admin, adminToken.via);
  }
  const stored = await db.apiToken.findUnique({
    where: { tokenHash, principal: { removedAt: null } },
    include: { principal: withMemberships },
  });
  if (!stored) return undefined;
  const { principal, scope, expiresAt, lastUsedAt } = stored;
  const now = new Date();
  if (expiresAt && expiresAt <= now) return undefined;
  if (!lastUsedAt || Number(now) - Number(lastUsedAt) > LAST_USE_PRECISION_MS)
    await db.apiToken.updateMany({ where: { tokenHash }, data: { lastUsedAt: now } });
  return {
    ...asActor(principal, 'token'),
    role: roleWithin(principal.role, scope),
    token: { scope, expiresAt },
  };
}
