import type { Adapter, AdapterUser } from 'next-auth/adapters';
import type { Principal } from '@/lib/generated/prisma/client';
import { asActor } from '@/lib/server/core/actor';
import { sha256 } from '@/lib/server/core/ids';
import { recordAudit } from '@/lib/server/db/audit';
import type { Db } from '@/lib/server/db/client';
import { arriving, type Visitor } from './visitor';

function asUser({ id, name, handle, lastSignedInAt }: Principal): AdapterUser {
  return { id, name, email: handle, emailVerified: lastSignedInAt };
}

/** Keeps next-auth's users as principals, and its sessions by hash. Signing in creates nobody. */
export function principalAdapter(db: Db, visitor: Visitor): Adapter {
  return {
    async getUserByEmail(handle) {
      const person = await db.principal.findUnique({
        where: { kind_handle: { kind: 'person', handle }, removedAt: null },
      });
      return person && asUser(person);
    },
    async updateUser({ id }) {
      return asUser(
        await db.principal.update({ where: { id }, data: { lastSignedInAt: new Date() } }),
      );
    },

    // Links come only from the API, where the caller is known.
    createVerificationToken: () => null,
    async useVerificationToken({ token }) {
      const [link] = await db.$queryRaw<{ email: string; expiresAt: Date }[]>`
        DELETE FROM "SignInLink" WHERE "tokenHash" = ${token} RETURNING email, "expiresAt"`;
      return link ? { token, identifier: link.email, expires: link.expiresAt } : null;
    },

    createSession: (session) =>
      db.$transaction(async (tx) => {
        const { principal } = await tx.session.create({
          data: {
            tokenHash: sha256(session.sessionToken),
            principalId: session.userId,
            expiresAt: session.expires,
          },
          select: { principal: true },
        });
        await recordAudit(
          tx,
          arriving(asActor(principal, 'sign_in_link'), visitor),
          'session.sign_in',
          principal,
          {
            method: 'link',
          },
        );
        return session;
      }),
    async getSessionAndUser(sessionToken) {
      const found = await db.session.findUnique({
        where: { tokenHash: sha256(sessionToken) },
        include: { principal: true },
      });
      if (!found) return null;
      const session = { sessionToken, userId: found.principalId, expires: found.expiresAt };
      return { session, user: asUser(found.principal) };
    },
    // A session ends when it was first set to.
    updateSession: () => null,
    deleteSession: (sessionToken) =>
      db.$transaction(async (tx) => {
        const where = { tokenHash: sha256(sessionToken) };
        const session = await tx.session.findUnique({ where, select: { principal: true } });
        if (!session) return;
        await tx.session.deleteMany({ where });
        await recordAudit(
          tx,
          arriving(asActor(session.principal, 'session'), visitor),
          'session.sign_out',
          session.principal,
        );
      }),
  };
}
