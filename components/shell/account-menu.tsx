'use client';

import { Braces, ChevronDown, CircleUser, KeyRound, LogOut, Settings2 } from 'lucide-react';
import { signOut } from 'next-auth/react';
import { DropdownMenu } from 'radix-ui';
import { goToSignIn } from '@/components/api/client';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { MENU, MENU_ITEM } from '@/components/ui/menu';
import { API_PREFIX } from '@/lib/contracts/endpoints';

export function AccountMenu({ name, role }: { name: string; role: string }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button
          variant="quiet"
          size="small"
          aria-label={`Account: ${name}`}
          className="-mr-2 -ml-3"
        >
          <CircleUser />
          <span className="max-w-36 truncate">{name}</span>
          <ChevronDown />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" sideOffset={6} className={`${MENU} w-56`}>
          <DropdownMenu.Label className="px-2 py-1.5">
            <span className="block truncate font-medium">{name}</span>
            <span className="text-dense text-muted capitalize">{role}</span>
          </DropdownMenu.Label>
          <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
          <DropdownMenu.Item asChild className={MENU_ITEM}>
            <Link href="/preferences">
              <Settings2 className="text-muted" />
              Preferences
            </Link>
          </DropdownMenu.Item>
          <DropdownMenu.Item asChild className={MENU_ITEM}>
            <Link href="/tokens">
              <KeyRound className="text-muted" />
              Tokens
            </Link>
          </DropdownMenu.Item>
          <DropdownMenu.Item asChild className={MENU_ITEM}>
            <a href={`${API_PREFIX}/openapi.json`}>
              <Braces className="text-muted" />
              OpenAPI document
            </a>
          </DropdownMenu.Item>
          <DropdownMenu.Item
            className={MENU_ITEM}
            onSelect={() => signOut({ redirect: false }).then(goToSignIn)}
          >
            <LogOut className="text-muted" />
            Sign out
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
