import { ChevronDown, Download } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Button } from '@/components/ui/button';
import { MENU, MENU_ITEM } from '@/components/ui/menu';
import { saveFile } from '@/components/ui/save-file';
import { useAction } from './use-action';

export interface Downloadable {
  label: string;
  /** Gives a file that the API names, or a name and a text. */
  read(): Promise<Response | { name: string; text: string }>;
}

async function save({ read }: Downloadable): Promise<void> {
  const file = await read();
  if (!(file instanceof Response)) return saveFile(file.name, file.text);
  const [, name = 'download'] =
    /filename="(.+)"/.exec(file.headers.get('content-disposition') ?? '') ?? [];
  saveFile(name, await file.blob());
}

/** `what` names the menu for screen readers: "Download {what}". */
export function DownloadMenu({ what, files }: { what: string; files: Downloadable[] }) {
  const { run, busy, error } = useAction(save);
  return (
    <span className="inline-flex items-center gap-2">
      <span role="alert" className="text-danger empty:hidden">
        {error?.message}
      </span>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <Button
            variant="quiet"
            size="small"
            className="-my-1 -mr-2"
            aria-label={`Download ${what}`}
            icon={<Download />}
            busy={busy}
          >
            Download
            <ChevronDown />
          </Button>
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content align="end" sideOffset={6} className={`${MENU} min-w-44`}>
            {files.map((file) => (
              <DropdownMenu.Item key={file.label} className={MENU_ITEM} onSelect={() => run(file)}>
                {file.label}
              </DropdownMenu.Item>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </span>
  );
}
