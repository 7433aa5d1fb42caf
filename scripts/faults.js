import { build } from './lib/build.js';
import { install } from './lib/install.js';
import { handOver } from './lib/project.js';

await install();
await build();
await handOver(['--import', 'tsx', 'tests/faults/main.ts', ...process.argv.slice(2)]);
