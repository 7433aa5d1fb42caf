import type { SentTemplate, SentTemplates } from '@/lib/contracts/templates';
import { maskedInputs } from '@/lib/domain/blueprint/compile';
import { sentTemplate } from '@/lib/domain/blueprint/sent-template';
import { maskLikelySecrets } from '@/lib/domain/likely-secrets';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { maskerOf, openSecrets } from '@/lib/server/db/revision-secrets';
import { contentsOf } from '../blueprints/contents';
import { isAdmin, type Context } from '../context';
import { matchingRef, notFound } from './access';
import { setUpTasksOf } from './revisions';

/** Whoever has launched a stack may read what was sent, without its author's secrets. */
export async function listTemplates(context: Context, ref: string): Promise<SentTemplates> {
  const { db } = context;
  const environment = await db.environment.findFirst({
    where: matchingRef(context, ref),
    select: { desiredRevisionId: true },
  });
  if (!environment) throw await notFound(db, context, ref);
  return {
    items: (await readRevision(context, environment.desiredRevisionId)).sent,
    nextCursor: null,
  };
}

/** All the text that a revision runs: its templates, those nested in them, and its steps' scripts. */
export async function filesOfRevision(context: Context, id: string) {
  const { sent, stacks, templates, mask } = await readRevision(context, id);
  const nested = stacks.flatMap(({ uploads = [], templatePath }) =>
    uploads.flatMap(({ path }) => (path === templatePath ? [] : path)),
  );
  const tasks = await setUpTasksOf(context.db, id);
  return [
    ...sent.map(({ file, body }) => ({ name: file, body })),
    ...[...new Set(nested)].map((path) => ({
      name: path,
      body: mask(templates.get(path)?.text ?? ''),
    })),
    ...tasks.flatMap(({ id, title, action }) =>
      'text' in action
        ? { name: `${id}: ${title}`, body: mask(action.text.head + action.text.body) }
        : [],
    ),
  ];
}

async function readRevision(context: Context, id: string) {
  const { db, keyring } = context;
  const revision = await db.revision.findUniqueOrThrow({
    where: { id },
    include: { templates: true, version: { select: { id: true, hash: true } } },
  });
  const { templates } = await contentsOf(context, revision.version);
  const secrets = Object.values(openSecrets(keyring, revision));
  const mask = isAdmin(context)
    ? maskerOf(keyring, revision)
    : (text: string) => maskLikelySecrets(text, secrets);

  const stacks = jsonColumn(revision, 'compiled');
  const sent = stacks.map((stack): SentTemplate => {
    const generated = revision.templates.find(({ stackKey }) => stackKey === stack.key);
    const own = sentTemplate(stack, templates.get(stack.templatePath)?.text ?? '', generated?.body);
    const given = stack.wiring ? own.parameters : maskedInputs(jsonColumn(revision, 'parameters'));
    return { ...own, body: mask(own.body), parameters: given };
  });
  return { sent, stacks, templates, mask };
}
