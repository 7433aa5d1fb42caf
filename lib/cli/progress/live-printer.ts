import { createLogUpdate } from 'log-update';
import type { EnvironmentDetail } from '@/lib/contracts/environments';
import { colorsFor } from '../output/print';
import { renderLiveView, type Scene } from './live-view';
import type { Printer } from './printers';

const FRAME_MS = 100;

/** Redraws the job in place, for a terminal. */
export function livePrinter(stream: NodeJS.WriteStream, environment: EnvironmentDetail): Printer {
  const redraw = createLogUpdate(stream);
  const colors = colorsFor(stream);
  // The portal's times are compared only with each other, as this machine's clock may differ.
  const headStartMs = Date.parse(environment.updatedAt) - Date.parse(environment.job.createdAt);
  const startedAt = performance.now() - headStartMs;
  const scene: Scene = {
    environment,
    events: [],
    connected: true,
    elapsedMs: 0,
    silentMs: 0,
    frame: 0,
  };
  let toldAt = performance.now();

  function draw() {
    scene.frame++;
    scene.elapsedMs = performance.now() - startedAt;
    scene.silentMs = performance.now() - toldAt;
    redraw(
      renderLiveView(scene, { columns: stream.columns, rows: stream.rows, colors }).join('\n'),
    );
  }
  draw();
  const timer = setInterval(draw, FRAME_MS);

  return {
    onEvent: (event) => scene.events.push(event),
    onEnvironment(latest) {
      scene.environment = latest;
      toldAt = performance.now();
    },
    onTimeline: (timeline) => (scene.timeline = timeline),
    onConnection: (connected) => (scene.connected = connected),
    close() {
      clearInterval(timer);
      redraw.clear();
      redraw.done();
    },
  };
}
