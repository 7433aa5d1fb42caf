import { readFileSync } from 'node:fs';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/**
 * First the files that need a portal of their own, then those that borrow one, by its settings, and
 * last those that need none, which are short and keep every worker busy. A wrong guess only costs time.
 */
export class Sequencer extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const groups = new Map(files.map((file) => [file, `${file.project.name} ${groupOf(file)}`]));
    return (await super.sort(files)).sort((a, b) => groups.get(a).localeCompare(groups.get(b)));
  }
}

const BORROWS = /(sharedPortal|borrowPortal|useSite|withQuickPortal|setScene)\(/;
const STARTS = /(startPortal|runStacklease|createCluster|runFaults)\(/;
/** It pauses for half a minute, which at the end would leave the other workers idle. */
const WAITS = /describeWith\('aws-cli'/;
const OWN_SETTINGS = /(env: |useSite\(\(\) => \()\{[^}]*\b(HOME|PATH|STACKLEASE_PROXIES):/;

function groupOf({ moduleId }: TestSpecification): string {
  const text = readFileSync(moduleId, 'utf8');
  if (!BORROWS.test(text)) return STARTS.test(text) || WAITS.test(text) ? '1' : '3';
  if (OWN_SETTINGS.test(text)) return '1';
  const speed = /withQuickPortal|setScene/.test(text)
    ? '1000'
    : (/STACKLEASE_SIMULATOR_SPEED: '(\d+)'/.exec(text)?.[1] ?? '0');
  const hosts = text.includes('HOST_SETTINGS') ? 'a' : 'b';
  // The longest leads, and one that leaves no portal to pass on comes when none is needed any more.
  const turn = /setScene/.test(text) ? 1 : /\.restart\(|crashAndResume\(/.test(text) ? 3 : 2;
  return `2 ${hosts} ${speed.padStart(4, '0')} ${turn}`;
}
