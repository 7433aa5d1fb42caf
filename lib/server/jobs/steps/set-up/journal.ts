import { stripVTControlCharacters } from 'node:util';
import { hasPassed } from '@/lib/domain/hosts/task';
import { maskLikelySecrets } from '@/lib/domain/likely-secrets';
import type { TaskRun } from '@/lib/generated/prisma/client';
import { announceChange } from '@/lib/server/db/changes';
import { appendNote } from '@/lib/server/db/events';
import { recordContact } from '@/lib/server/jobs/contact';
import { reviewJob } from '@/lib/server/jobs/review-job';
import { findJobWithPlan } from '@/lib/server/services/timeline/run';
import { changeStep, claimStep } from '../claim';
import type { StepRun } from '../step';

const MAX_OUTPUT = 200_000;
const MAX_NOTE = 500;
/** A forecast is made again at most this often while hosts end. */
const REVIEW_MS = 1000;

type Changes = Partial<
  Pick<TaskRun, 'status' | 'attempt' | 'note' | 'failure' | 'exitCode' | 'bytesRead'>
>;

/** The step has been cancelled, or another worker has it. */
export class ClaimLost extends Error {}

const reviewedAt = new WeakMap<StepRun, number>();

/** Keeps the row of one task on one host. Every write is fenced by the step's claim. */
export class Journal {
  constructor(
    private readonly run: StepRun,
    public row: TaskRun,
    private readonly secrets: string[],
  ) {}

  /** A step can run for hours, so it cannot wait for its end to say that contact is back. */
  async noteContact(): Promise<void> {
    const { step, stack } = this.run;
    if (step.failures === 0) return;
    step.failures = 0;
    await changeStep(
      this.run,
      () => ({ failures: 0 }),
      (tx) => recordContact(tx, stack.id, step.jobId, null),
    );
  }

  /** `printed` is added to its output. */
  async write(changes: Changes, printed = ''): Promise<void> {
    const { row, run } = this;
    const { jobId, path } = row;
    const whole = row.output + this.legible(printed);
    const output = whole.slice(-MAX_OUTPUT).toWellFormed();
    const status = changes.status ?? row.status;
    const hasEnded = hasPassed({ status }) || status === 'failed';
    const note = changes.note
      ? { note: this.legible(changes.note).slice(0, MAX_NOTE).toWellFormed() }
      : {};

    const isWritten = await claimStep(run, async (tx, now) => {
      const data = {
        ...changes,
        ...note,
        output,
        outputLength: row.outputLength + whole.length - row.output.length,
        startedAt: row.startedAt ?? now,
        endedAt: hasEnded ? now : null,
      };
      await tx.taskRun.updateMany({ where: { jobId, path }, data });
      this.row = { ...row, ...data };
      if (hasEnded) await appendNote(tx, run.stack, jobId, endingOf(this.row));
      if (status !== row.status && Number(now) > (reviewedAt.get(run) ?? 0) + REVIEW_MS) {
        reviewedAt.set(run, Number(now));
        await reviewJob(tx, await findJobWithPlan(tx, jobId));
      }
      await announceChange(tx, run.stack.environmentId);
    });
    if (!isWritten) throw new ClaimLost();
  }

  /** Without secrets, colours, and what a progress bar has written over. */
  private legible(text: string): string {
    const plain = stripVTControlCharacters(text)
      .split('\n')
      .map((line) => line.replace(/\r$/, ''))
      .map((line) => line.slice(line.lastIndexOf('\r') + 1).replace(/[^\P{Cc}\t]/gu, ''));
    return maskLikelySecrets(plain.join('\n'), this.secrets);
  }
}

function endingOf({ title, host, status, note }: TaskRun): string {
  const subject = `“${title}”${host ? ` on ${host}` : ''}`;
  return status === 'failed' ? `${subject} failed. ${note}` : `${subject} passed.`;
}
