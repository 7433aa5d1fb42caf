'use client';

import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { DropdownMenu } from 'radix-ui';
import { Link } from '@/components/ui/link';
import { useHydrated } from '@/components/ui/use-hydrated';
import { MENU, MENU_ITEM } from './menu';
import { ADMIN_SECTIONS, sectionsFor } from './sections';

const TAB = clsx(
  'relative flex h-10 items-center rounded-lg px-2 text-muted -outline-offset-4 transition-colors hover:text-ink max-[440px]:px-1 lg:h-13 lg:px-3',
  'after:absolute after:inset-x-2 after:bottom-0 after:h-0.5 max-[440px]:after:inset-x-1 lg:after:inset-x-3',
  'aria-[current]:text-ink aria-[current]:after:bg-action',
);

export function Navigation({ isAdmin }: { isAdmin: boolean }) {
  const pathname = usePathname();
  return (
    <nav
      aria-label="Main"
      className={clsx(
        'flex overflow-x-auto max-lg:order-last max-lg:-mx-2 max-lg:basis-[calc(100%+1rem)]',
        isAdmin
          ? 'max-[440px]:justify-between max-[440px]:text-xs'
          : 'max-[440px]:gap-3 max-[440px]:px-1',
      )}
    >
      {sectionsFor(isAdmin).map(({ label, href, paths }) => (
        <Link
          key={href}
          href={href}
          aria-current={paths.test(pathname) ? 'page' : undefined}
          className={TAB}
        >
          {label}
        </Link>
      ))}
      {isAdmin && <MoreSections pathname={pathname} />}
    </nav>
  );
}

function MoreSections({ pathname }: { pathname: string }) {
  const isCurrent = ADMIN_SECTIONS.some(
    ({ href, adding = href }) => pathname.startsWith(href) || pathname === adding,
  );
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        disabled={!useHydrated()}
        aria-current={isCurrent || undefined}
        className={`${TAB} gap-0.5`}
      >
        More
        <ChevronDown className="size-3.5" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="start" collisionPadding={8} className={`${MENU} w-44`}>
          {ADMIN_SECTIONS.map(({ label, href }) => (
            <DropdownMenu.Item key={href} asChild className={MENU_ITEM}>
              <Link href={href}>{label}</Link>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
