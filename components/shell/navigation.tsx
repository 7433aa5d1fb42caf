'use client';

import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { DropdownMenu } from 'radix-ui';
import { Link } from '@/components/ui/link';
import { MENU } from '@/components/ui/menu';
import { useHydrated } from '@/components/ui/use-hydrated';
import { ADMIN_GROUPS, ADMIN_SECTIONS, isWithin, SECTIONS } from './sections';

const TAB = clsx(
  'relative flex h-10 items-center rounded-lg px-2 text-muted -outline-offset-4 transition-colors hover:text-ink max-[440px]:px-[3px] lg:h-13 lg:px-3',
  'after:absolute after:inset-x-2 after:bottom-0 after:h-0.5 max-[440px]:after:inset-x-1 lg:after:inset-x-3',
  'aria-[current]:text-ink aria-[current]:after:bg-action',
);

export function Navigation({ isAdmin }: { isAdmin: boolean }) {
  const pathname = usePathname();
  return (
    <nav
      aria-label="Main"
      className={clsx(
        'flex overflow-x-auto max-[440px]:justify-between max-[440px]:px-1 max-lg:order-last max-lg:-mx-2 max-lg:basis-[calc(100%+1rem)]',
        isAdmin ? 'max-[440px]:text-xs' : 'max-[440px]:text-dense',
      )}
    >
      {SECTIONS.map((section) => (
        <Link
          key={section.href}
          href={section.href}
          aria-current={isWithin(section, pathname) ? 'page' : undefined}
          className={TAB}
        >
          {section.label}
        </Link>
      ))}
      {isAdmin && <AdminMenu pathname={pathname} />}
    </nav>
  );
}

function AdminMenu({ pathname }: { pathname: string }) {
  const isCurrent = ADMIN_SECTIONS.some((section) => isWithin(section, pathname));
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        disabled={!useHydrated()}
        aria-current={isCurrent || undefined}
        className={`${TAB} gap-0.5`}
      >
        Admin
        <ChevronDown className="size-3.5" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          collisionPadding={8}
          className={`${MENU} grid max-h-(--radix-dropdown-menu-content-available-height) w-[min(26rem,100vw-1rem)] grid-cols-2 gap-1 overflow-y-auto`}
        >
          {Object.entries(ADMIN_GROUPS).map(([group, sections]) => (
            <DropdownMenu.Group key={group} aria-label={group}>
              <DropdownMenu.Label className="px-2 pt-2 pb-1 text-xs font-medium text-muted">
                {group}
              </DropdownMenu.Label>
              {sections.map((section) => (
                <DropdownMenu.Item key={section.href} asChild>
                  <Link
                    href={section.href}
                    aria-current={isWithin(section, pathname) ? 'page' : undefined}
                    className="block rounded-md px-2 py-1.5 font-medium outline-none aria-[current]:text-accent data-highlighted:bg-sunken"
                  >
                    {section.label}
                    <span className="block text-xs font-normal text-muted">{section.note}</span>
                  </Link>
                </DropdownMenu.Item>
              ))}
            </DropdownMenu.Group>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
