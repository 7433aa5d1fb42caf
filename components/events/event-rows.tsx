import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { ArrowUp } from 'lucide-react';
import { useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import type { EnvironmentEvent } from '@/lib/contracts/environments';
import { counted } from '@/lib/domain/words';
import { EVENT_COLUMNS, EventRow } from './event-row';

const USUAL_ROW_HEIGHT = 28;
const MAX_HEIGHT = 520;

interface EventRowsProps {
  /** Newest first. */
  events: EnvironmentEvent[];
  linkedId: number;
  jobTitles: ReadonlyMap<string, string>;
  onLink: (id: number) => void;
}

/** Draws only the rows in view, and holds new ones back while the reader has scrolled away from the top. */
export function EventRows({ events, linkedId, jobTitles, onLink }: EventRowsProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [heldAt, holdAt] = useState<number>();
  const rows = useMemo(
    () => (heldAt ? events.filter(({ id }) => id <= heldAt) : events),
    [events, heldAt],
  );
  // eslint-disable-next-line react-hooks/incompatible-library -- only its stable measurer is passed on
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.id ?? 0, [rows]),
    estimateSize: () => USUAL_ROW_HEIGHT,
    initialRect: { width: 0, height: MAX_HEIGHT },
    overscan: 10,
  });

  const hasLinked = useMemo(() => rows.some(({ id }) => id === linkedId), [rows, linkedId]);
  const showLinked = useEffectEvent(() => {
    const index = rows.findIndex(({ id }) => id === linkedId);
    const { startIndex = 0, endIndex = 0 } = virtual.range ?? {};
    if (index < startIndex || index >= endIndex) virtual.scrollToIndex(index, { align: 'center' });
  });
  useEffect(() => void (hasLinked && showLinked()), [hasLinked, linkedId]);

  return (
    <div className="relative">
      <div role="table" aria-label="Events" aria-rowcount={rows.length + 1}>
        <div
          role="row"
          aria-rowindex={1}
          className={clsx(
            EVENT_COLUMNS,
            '[scrollbar-gutter:stable] overflow-hidden border-b py-1.5 text-xs font-medium text-muted max-md:sr-only',
          )}
        >
          {['Time', 'Status', 'Resource', 'Reason'].map((heading) => (
            <div key={heading} role="columnheader">
              {heading}
            </div>
          ))}
        </div>
        <div
          ref={scroller}
          role="rowgroup"
          tabIndex={0}
          onScroll={({ currentTarget }) =>
            holdAt(currentTarget.scrollTop > 0 ? rows[0]?.id : undefined)
          }
          className="[scrollbar-gutter:stable] overflow-y-auto rounded-b-lg -outline-offset-2 [overflow-anchor:none]"
          style={{ maxHeight: MAX_HEIGHT }}
        >
          <div role="none" className="relative" style={{ height: virtual.getTotalSize() }}>
            {virtual.getVirtualItems().flatMap(({ index, start }) => {
              const event = rows[index];
              if (!event) return [];
              const opensJob = event.jobId !== rows[index - 1]?.jobId;
              return (
                <EventRow
                  key={event.id}
                  ref={virtual.measureElement}
                  {...{ event, index, onLink }}
                  top={start}
                  linked={event.id === linkedId}
                  jobTitle={opensJob ? jobTitles.get(event.jobId) : undefined}
                />
              );
            })}
          </div>
        </div>
      </div>
      {rows.length < events.length && (
        <Button
          size="small"
          icon={<ArrowUp />}
          className="absolute top-10 right-6 animate-appear"
          onClick={() => scroller.current?.scrollTo({ top: 0 })}
        >
          {counted(events.length - rows.length, 'new event')}
        </Button>
      )}
    </div>
  );
}
