import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import { countDown, rowsOf, timeLeftLabel, type Row } from '@/lib/client/timeline';
import {
  NOTE_STATUS,
  type EnvironmentDetail,
  type EnvironmentEvent,
} from '@/lib/contracts/environments';
import type { Timeline } from '@/lib/contracts/timeline';
import { duration } from '@/lib/domain/duration';
import { culpritOf } from '@/lib/domain/lifecycle/cause';
import { pathOf } from '@/lib/domain/lifecycle/nested';
import {
  isCancellation,
  isFailure,
  STACK_RESOURCE_TYPE,
} from '@/lib/domain/lifecycle/stack-status';
import { canCancel, isRollingBack } from '@/lib/domain/lifecycle/status';
import { counted } from '@/lib/domain/words';
import { barLines } from '../output/bars';
import { targetLabel } from '../output/environment';
import { cancelAdvice, JOB_VERBS, stallHeadline } from '../output/job';
import { truncated } from '../output/layout';
import type { Colors } from '../output/print';
import { oneLine } from '../output/text';

const SPINNER = [...'⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'];
const BAR_WIDTH = { min: 5, max: 30 };
const MAX_LINES_PER_FAILURE = 3;

export const RECONNECTING = 'The portal cannot be reached. Trying again.';

export interface Scene {
  environment: EnvironmentDetail;
  /** The job's events so far. */
  events: EnvironmentEvent[];
  timeline?: Timeline;
  connected: boolean;
  /** Since the job was asked for, and since the portal last told of it. */
  elapsedMs: number;
  silentMs: number;
  frame: number;
}

export interface Screen {
  columns: number;
  rows: number;
  colors: Colors;
}

/** One frame. What matters most comes first, and gets the room first. */
export function renderLiveView(scene: Scene, screen: Screen): string[] {
  // The cursor rests on the line below the view.
  const height = Math.max(1, screen.rows - 1);
  const lines = [headline(scene, screen), progressLine(scene, screen), ...notices(scene, screen)];
  lines.push(...failureLines(scene, screen, height - lines.length));
  lines.push(...activityLines(scene, screen, height - lines.length));
  return lines.slice(0, height).map((line) => truncated(line, screen.columns));
}

function headline({ environment, frame }: Scene, { colors }: Screen): string {
  const spinner = SPINNER[frame % SPINNER.length];
  const verb = JOB_VERBS[environment.job.kind];
  const doing = isRollingBack(environment.job) ? colors.yellow('Rolling back') : verb;
  return `${colors.cyan(spinner)} ${doing} ${colors.bold(environment.name)} on ${targetLabel(environment)}`;
}

function progressLine(
  { environment: { job }, elapsedMs, silentMs }: Scene,
  screen: Screen,
): string {
  const { colors } = screen;
  const { done, total } = job.progress;
  if (job.kind === 'update' && !job.forecast && !job.cause)
    return `  Working out the changes  ${duration(elapsedMs)}`;
  const { leftMs, fraction } = countDown(job, silentMs);
  const left = timeLeftLabel(job, leftMs);
  const eta = left ? `, ${left}` : '';
  const full = `${done}/${counted(total, 'resource')}  ${duration(elapsedMs)}${eta}`;
  const roomBeside = (text: string) => screen.columns - stringWidth(text) - 4;
  const text =
    roomBeside(full) >= BAR_WIDTH.min ? full : `${done}/${total}  ${duration(elapsedMs)}`;

  const width = Math.min(BAR_WIDTH.max, roomBeside(text));
  if (width < BAR_WIDTH.min) return `  ${text}`;
  const filled = Math.floor(width * fraction);
  const paint = job.cause ? colors.yellow : colors.cyan;
  return `  ${paint('█'.repeat(filled))}${colors.dim('░'.repeat(width - filled))}  ${text}`;
}

function notices(scene: Scene, screen: Screen): string[] {
  const { environment, connected } = scene;
  const { lostContact, job } = environment;
  const notice = (text: string) => marked('!', text, screen).map(screen.colors.yellow);
  if (!connected) return notice(RECONNECTING);
  if (!lostContact) {
    const [stall] = job.stalls;
    const advice = canCancel(job) ? [cancelAdvice(environment.name, job)] : [];
    return stall
      ? [stallHeadline(stall, nowIn(scene)), ...stall.reasons.slice(0, 1), ...advice].flatMap(
          notice,
        )
      : [];
  }
  // The command leads, so that a short window still shows it.
  const advice = lostContact.command ? ` On the portal's machine, run: ${lostContact.command}` : '';
  return [...notice(`Lost contact with AWS.${advice}`), ...notice(lostContact.message)];
}

/** Taken from the events, since a rollback soon overwrites a failed resource's status. */
function failureLines({ environment, events }: Scene, screen: Screen, room: number): string[] {
  const { cause } = environment.job;
  const failures = new Map(cause ? [[culpritOf(cause) ?? cause.stack, cause.reason]] : []);
  for (const event of events) {
    const { stack, logicalId, resourceType, status, reason } = event;
    const real = isFailure(status) && !isCancellation(status, reason) && logicalId !== stack;
    // A nested stack only repeats what has failed in it.
    const isEcho = resourceType === STACK_RESOURCE_TYPE && failures.size > 0;
    if (real && !isEcho && !failures.has(pathOf(event)))
      failures.set(pathOf(event), reason ?? status);
  }
  const each = Math.min(MAX_LINES_PER_FAILURE, Math.max(1, Math.floor(room / failures.size)));
  const lines = [...failures].flatMap(([name, reason]) => {
    const wrapped = marked('✖', `${name}: ${reason}`, screen);
    // What does not fit joins the last line, which is then cut with an ellipsis.
    const rest = wrapped.splice(each).map((line) => ` ${line.trim()}`);
    return wrapped.map((line, index) => (index === each - 1 ? line + rest.join('') : line));
  });
  return fitted(lines.map(screen.colors.red), room, screen);
}

function nowIn({ environment, elapsedMs }: Scene): number {
  return Date.parse(environment.job.createdAt) + elapsedMs;
}

function activityLines(scene: Scene, screen: Screen, room: number): string[] {
  const { timeline, events } = scene;
  const latest = events.at(-1);
  const note =
    latest?.status === NOTE_STATUS && latest.reason
      ? [screen.colors.dim(`  ${oneLine(latest.reason)}`)]
      : [];
  if (!timeline) return note;
  const rows = rowsOf(timeline);
  const space = room - note.length;
  const shown = rows.length <= space ? rows : mostTelling(rows, Math.max(0, space - 1));
  const { lines } = barLines(timeline, shown, {
    ...screen,
    now: Math.max(nowIn(scene), Date.parse(timeline.now)),
  });
  const more =
    shown.length < rows.length
      ? [screen.colors.dim(`  and ${rows.length - shown.length} more`)]
      : [];
  return [...note, ...lines, ...more];
}

/** What is at work comes first, then what is on the critical path, then what is still to come. */
function mostTelling(rows: Row[], count: number): Row[] {
  const rankOf = ({ span: { state }, critical }: Row) =>
    ['creating', 'updating', 'stabilising', 'deleting', 'rolling_back', 'running'].includes(state)
      ? 0
      : critical
        ? 1
        : state === 'waiting'
          ? 2
          : 3;
  const kept = new Set(rows.toSorted((one, other) => rankOf(one) - rankOf(other)).slice(0, count));
  return rows.filter((row) => kept.has(row));
}

/** Text wrapped to the screen, hanging from a mark. */
function marked(mark: string, text: string, screen: Screen): string[] {
  return wrapAnsi(oneLine(text), Math.max(1, screen.columns - 2), { hard: true })
    .split('\n')
    .map((line, index) => `${index === 0 ? mark : ' '} ${line}`);
}

function fitted(lines: string[], room: number, { colors }: Screen): string[] {
  if (lines.length <= room || room < 2) return lines.slice(0, Math.max(0, room));
  return [...lines.slice(0, room - 1), colors.dim(`  and ${lines.length - room + 1} more`)];
}
