import type { z } from 'zod';
import type * as logins from '@/lib/contracts/cli-logins';
import type { acceptInvitationSchema } from '@/lib/contracts/invitations';
import type { Connection } from './api';
import { foreignAnswer, refusal, unreachable } from './error';

/** The calls of those who are not signed in yet. */
export function createSignInApi({ baseUrl = '', send = fetch }: Connection = {}) {
  const post =
    <Schema, Answer = object>(path: string) =>
    async (body: z.input<Schema>): Promise<Answer> => {
      const response = await send(`${baseUrl}/api/auth/${path}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
        // A redirect would take the secret in the body along.
        redirect: 'manual',
      }).catch((cause: unknown) => Promise.reject(unreachable(baseUrl, cause)));
      if (!response.ok) throw await refusal(response);
      return response.json().catch(() => Promise.reject(foreignAnswer(response)));
    };
  return {
    acceptInvitation: post<typeof acceptInvitationSchema>('invitation'),
    startLogin: post<typeof logins.startLoginSchema, logins.StartedLogin>('cli/start'),
    collectLogin: post<typeof logins.collectLoginSchema, logins.CollectedLogin>('cli/token'),
    endLogin: post<typeof logins.endLoginSchema>('cli/revoke'),
  };
}
