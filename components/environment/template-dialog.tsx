import { useQuery } from '@tanstack/react-query';
import { Download, FileCode } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/components/api/client';
import { ProblemBanner } from '@/components/api/problem-banner';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions, DialogClose } from '@/components/ui/dialog';
import { saveFile } from '@/components/ui/save-file';

interface TemplateDialogProps {
  environmentId: string;
  /** Null for an only stack. */
  stack: string | null;
}

/** The CloudFormation that one stack was launched with. */
export function TemplateDialog({ environmentId: ref, stack }: TemplateDialogProps) {
  const [open, setOpen] = useState(false);
  const { data, error } = useQuery({
    queryKey: ['templates', ref],
    queryFn: ({ signal }) => api.listTemplates({ params: { ref }, signal }),
    enabled: open,
    gcTime: 0,
  });
  const sent = data?.items.find((each) => each.stack === stack);
  const origin = sent?.generated
    ? 'Made from the blueprint for these inputs'
    : 'As its author wrote it';
  return (
    <Dialog
      {...{ open, onOpenChange: setOpen }}
      wide
      trigger={
        <Button
          variant="quiet"
          size="small"
          className="-my-1"
          icon={<FileCode />}
          aria-label={`Template${stack ? ` of ${stack}` : ''}`}
        >
          Template
        </Button>
      }
      title={stack ? `The template of ${stack}` : 'The template'}
      description={sent ? `${origin}, with secrets masked.` : 'What was sent to CloudFormation.'}
    >
      <ProblemBanner error={error} />
      <pre
        tabIndex={0}
        aria-busy={!data}
        className="h-[55vh] overflow-auto rounded-lg bg-sunken p-3 text-xs leading-5 contain-inline-size"
      >
        {sent?.body ?? (data ? 'This stack is of an earlier launch.' : 'Loading…')}
      </pre>
      <DialogActions>
        <DialogClose>Close</DialogClose>
        {sent && (
          <Button
            variant="primary"
            icon={<Download />}
            onClick={() => saveFile(sent.file, sent.body)}
          >
            Download {sent.file}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
