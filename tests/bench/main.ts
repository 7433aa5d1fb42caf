import '../support/offline';
import { availableParallelism, cpus } from 'node:os';
import { measureBookings } from './bookings';
import { measureAudit } from './audit';
import { measureComposing } from './composing';
import { measureEditor } from './editor';
import { measureEmptying } from './emptying';
import { measureExpiry } from './expiry';
import { measureForecast } from './forecast';
import { measureLargeTemplate } from './large-template';
import { measureLaunches } from './launches';
import { measureLists } from './lists';
import { measureCrowd, measureThrottled } from './load/crowd';
import { measureLag, measureReads } from './load/polling';
import { measureStored } from './load/stored';
import { measureStreams } from './load/streams';
import { measureTakeover } from './load/takeover';
import { measurePools } from './pools';
import { printFigures } from './report';
import { measureStarts } from './starts';
import { measureTimeline } from './timeline';
import { measureUpdates } from './updates';
import { measureValidation } from './validation';

const BENCHMARKS = {
  launches: measureLaunches,
  starts: measureStarts,
  validation: measureValidation,
  editor: measureEditor,
  large: measureLargeTemplate,
  forecast: measureForecast,
  timeline: measureTimeline,
  expiry: measureExpiry,
  emptying: measureEmptying,
  composing: measureComposing,
  updates: measureUpdates,
  lists: measureLists,
  pools: measurePools,
  bookings: measureBookings,
  audit: measureAudit,
  crowd: measureCrowd,
  throttled: measureThrottled,
  reads: measureReads,
  lag: measureLag,
  streams: measureStreams,
  stored: measureStored,
  takeover: measureTakeover,
};

const asked = process.argv.slice(2);
if (asked.some((name) => !(name in BENCHMARKS))) {
  console.error(`The benchmarks are ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const [name, measure] of Object.entries(BENCHMARKS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`Measuring ${name}…`);
  printFigures(await measure());
}
