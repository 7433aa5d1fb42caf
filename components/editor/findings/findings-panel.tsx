import { Wand2 } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { memo } from 'react';
import { canBeFixed } from '@/components/editor/code/diagnostics';
import { Tab, TabList, TabPanel } from '@/components/ui/tabs';
import type { Workspace } from '@/components/editor/workspace';
import { FindingList } from '@/components/findings/finding-list';
import { Button } from '@/components/ui/button';
import { PanelNote } from '@/components/ui/panel';
import { Status } from '@/components/ui/status';
import { canBeWaived } from '@/lib/domain/checks/waivers';
import { isBlocking, type Finding } from '@/lib/domain/finding';
import { counted } from '@/lib/domain/words';
import type { CheckState } from './checker';
import { Counts } from './counts';
import { answerOf, QUESTIONS } from './questions';
import { WaiveDialog } from './waive-dialog';

const MAX_LISTED = 100;
const CUT_SHORT = ['checks_incomplete', 'findings_omitted', 'nested_missing', 'nested_outside'];
const ORDER = ['error', 'warning', 'info'];

interface FindingsPanelProps {
  workspace: Workspace;
  check: CheckState;
}

export const FindingsPanel = memo(function FindingsPanel({ workspace, check }: FindingsPanelProps) {
  const { checked, findings, unreadable, error } = check;
  const allChecked =
    !!checked && !unreadable && !findings.some(({ code }) => CUT_SHORT.includes(code));
  // An error blocks publishing, so it is never only behind a question.
  const general = findings.filter(
    (finding) => isBlocking(finding) || !QUESTIONS.some(({ covers }) => covers(finding)),
  );
  const groups = [
    {
      title: 'Findings',
      findings: general,
      badge: <Counts findings={general} />,
      empty: checked ? 'No mistakes found.' : 'Checking…',
    },
    ...QUESTIONS.map(({ title, covers, allClear }) => ({
      title,
      findings: findings.filter(covers),
      badge: <Status look={answerOf(findings.filter(covers), allChecked)} />,
      empty: allChecked ? allClear : 'This is answered once all of the blueprint can be checked.',
    })),
  ];

  return (
    <Tabs.Root defaultValue="0" asChild>
      <section aria-label="Findings" className="relative flex shrink-0 flex-col border-t">
        <TabList aria-label="Kinds of finding" className="flex-wrap border-b">
          {groups.map(({ title, badge }, index) => (
            <Tab key={title} value={String(index)}>
              {title}
              {badge}
            </Tab>
          ))}
        </TabList>
        <p aria-live="polite" className="sr-only">
          {checked && counted(findings.filter(isBlocking).length, 'error')}
        </p>
        {error && (
          <p role="alert" className="border-b bg-danger-soft px-4 py-2 text-dense">
            The files could not be checked. {error.message}
          </p>
        )}
        {groups.map((group, index) => (
          <TabPanel
            key={index}
            value={String(index)}
            className="h-44 flex-none lg:in-data-wide:h-[max(7rem,22dvh)]"
          >
            {group.findings.length > 0 ? (
              <Listed workspace={workspace} findings={group.findings} />
            ) : (
              !error && <PanelNote>{group.empty}</PanelNote>
            )}
          </TabPanel>
        ))}
      </section>
    </Tabs.Root>
  );
});

function Listed({ workspace, findings }: { workspace: Workspace; findings: Finding[] }) {
  const rank = ({ severity, waived }: Finding) => (waived ? ORDER.length : ORDER.indexOf(severity));
  const actions = (finding: Finding) => (
    <>
      {canBeFixed(finding) && (
        <Button size="small" icon={<Wand2 />} onClick={() => workspace.fix(finding)}>
          Fix
        </Button>
      )}
      {canBeWaived(finding) && (
        <WaiveDialog
          key={[finding.code, finding.file, finding.path].join()}
          workspace={workspace}
          finding={finding}
        />
      )}
    </>
  );
  return (
    <>
      <FindingList
        findings={findings.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_LISTED)}
        onSelect={(finding) => workspace.reveal(finding)?.focus()}
        actions={workspace.readOnly ? undefined : actions}
      />
      {findings.length > MAX_LISTED && (
        <PanelNote>{counted(findings.length - MAX_LISTED, 'more finding')} in the text.</PanelNote>
      )}
    </>
  );
}
