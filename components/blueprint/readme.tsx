import { counted } from '@/lib/domain/words';
import { markdownAsHtml } from './markdown';

const MAX_SHOWN = 100_000;

export function Readme({ text }: { text: string }) {
  return (
    <>
      <div
        className="prose"
        dangerouslySetInnerHTML={{ __html: markdownAsHtml(text.slice(0, MAX_SHOWN)) }}
      />
      {text.length > MAX_SHOWN && (
        <p className="mt-3 text-muted">
          Only the first {counted(MAX_SHOWN, 'character')} are shown.
        </p>
      )}
    </>
  );
}
