export const MENU =
  'z-50 animate-appear rounded-lg border bg-surface p-1 shadow-overlay outline-none';
export const MENU_ITEM =
  'flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-sunken';
