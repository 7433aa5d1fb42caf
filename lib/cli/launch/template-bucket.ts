import type { Principal } from '@/lib/contracts/principals';
import type { Target } from '@/lib/contracts/targets';
import { lacksBucket } from '@/lib/domain/blueprint/compile';
import { refusal } from '../problems';
import { announce } from '../progress/announce';
import { confirm } from '../prompts';
import type { Portal } from '../remote';

/** Offers to make the bucket that a large or nested template needs, or else says how to get one. */
export async function offerTemplateBucket(
  portal: Portal,
  caller: Principal,
  target: Target,
  mayAsk: boolean,
): Promise<void> {
  const { name, accountId } = target;
  const need = lacksBucket(name);
  const isAdmin = caller.role === 'admin';
  if (
    isAdmin &&
    mayAsk &&
    (await confirm(`${need} Create a private one in the account ${accountId}?`))
  ) {
    const { templateBucket } = await portal.api.createTemplateBucket({ params: { name } });
    return announce(portal, `Created the bucket ${templateBucket}.`);
  }
  const who = isAdmin ? 'Create a private one with' : 'Ask an admin to run';
  throw refusal('invalid_input', `${need} ${who}: stacklease target create-bucket ${name}`);
}
