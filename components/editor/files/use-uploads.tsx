import { useEffect, useEffectEvent, useState } from 'react';
import { Banner } from '@/components/ui/banner';
import { Button } from '@/components/ui/button';
import { isBlocking, type Finding } from '@/lib/domain/finding';
import { counted } from '@/lib/domain/words';
import { droppedFrom, pickedFrom, readUpload, type Picked, type Upload } from './uploads';

const MAX_LISTED = 8;

export type Uploads = ReturnType<typeof useUploads>;

/**
 * Takes files that are chosen, or dropped anywhere on the page, since a near miss would open them
 * in this tab. `take` may throw to refuse them.
 */
export function useUploads(take: (upload: Upload) => void) {
  const [dragging, setDragging] = useState(false);
  const [leftOut, setLeftOut] = useState<Finding[]>([]);

  async function read(picked: Picked | Promise<Picked>) {
    try {
      const upload = await readUpload(await picked);
      if (Object.keys(upload.files).length > 0) take(upload);
      else if (upload.findings.length === 0)
        throw new Error('Nothing was added. Hidden files and empty folders are left out.');
      setLeftOut(upload.findings);
    } catch (error) {
      setLeftOut([{ severity: 'error', code: 'upload', message: (error as Error).message }]);
    }
  }

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop') void read(droppedFrom(event.dataTransfer));
  });

  useEffect(() => {
    const stop = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, (event) => onDrag(event), { signal: stop.signal });
    }
    return () => stop.abort();
  }, []);

  return {
    dragging,
    choose(what: 'files' | 'folder') {
      const picker = document.createElement('input');
      Object.assign(picker, { type: 'file', multiple: true, webkitdirectory: what === 'folder' });
      picker.addEventListener('change', () => void read(pickedFrom(picker.files ?? [])));
      picker.click();
    },
    notice: leftOut.length > 0 && <LeftOut findings={leftOut} onDismiss={() => setLeftOut([])} />,
  };
}

function LeftOut({ findings, onDismiss }: { findings: Finding[]; onDismiss: () => void }) {
  const lines = [
    ...findings.filter(isBlocking),
    ...findings.filter((each) => !isBlocking(each)),
  ].map(({ file, message }) => (file ? `${file}: ${message}` : message));
  return (
    <Banner
      tone={findings.some(isBlocking) ? 'danger' : 'neutral'}
      title={lines.length === 1 ? lines[0] : `${counted(lines.length, 'file')} were not added`}
      actions={
        <Button size="small" onClick={onDismiss}>
          Dismiss
        </Button>
      }
    >
      {lines.length > 1 && (
        <ul>
          {lines.slice(0, MAX_LISTED).map((line) => (
            <li key={line}>{line}</li>
          ))}
          {lines.length > MAX_LISTED && <li>And {lines.length - MAX_LISTED} more.</li>}
        </ul>
      )}
    </Banner>
  );
}
