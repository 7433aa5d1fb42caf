import { headers } from 'next/headers';
import { notFound } from 'next/navigation';
import { refusalAction } from '@/lib/domain/audit/actions';
import { recordRefusal } from '@/lib/server/services/audit/record-refusal';
import { subjectAt } from '@/lib/server/services/audit/subjects';
import type { Context } from '@/lib/server/services/context';
import { withClient } from './client';
import { PATH_HEADER } from './page-path';

/** Answers 404, and audits it unless there really is no such thing. */
export async function refusePage(context: Context, code = 'forbidden'): Promise<never> {
  await audit(context, await headers(), code).catch((err: unknown) =>
    context.log.error({ err }, 'A refusal could not be written to the audit log'),
  );
  notFound();
}

async function audit(context: Context, sent: Headers, code: string): Promise<void> {
  const [, collection = '', key, ...rest] = (sent.get(PATH_HEADER) ?? '').split('/');
  const subject = await subjectAt(context, collection, key);
  const hidden = code === 'not_found' && subject.hidden;
  if (code === 'not_found' && !hidden) return;
  const page = ['', collection, ...(key ? [subject.name ? key : '…'] : []), ...rest].join('/');
  const actor = await withClient(context, context.actor, sent);
  await recordRefusal(
    { ...context, actor },
    {
      action: refusalAction('page'),
      subject: subject.id ? subject : { id: '', name: '' },
      details: { page: page.slice(0, 200), status: 404, code, ...(hidden && { hidden }) },
    },
  );
}
