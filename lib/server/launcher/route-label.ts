import { API_PREFIX, endpoints } from '@/lib/contracts/endpoints';
import { MONITOR_PATHS } from './monitor';

const PATHS = [
  ...new Set(Object.values(endpoints).map(({ path }) => API_PREFIX + path)),
  ...Object.values(MONITOR_PATHS),
  '/api/health',
];

/** A fixed word comes before a parameter that would match it too. */
const ROUTES = PATHS.sort((a, b) => a.split('{').length - b.split('{').length).map((label) => ({
  label,
  pattern: new RegExp(`^${label.replace(/\{\w+\}/g, '[^/]+')}$`),
}));

/** One of a fixed set of names for a request. Its own path may hold anything, even a secret. */
export function routeLabel(url: string): string {
  const [path = ''] = url.split('?');
  if (path.startsWith('/_next/')) return 'asset';
  if (!path.startsWith('/api/')) return 'page';
  if (path.startsWith('/api/auth/')) return 'sign-in';
  return ROUTES.find(({ pattern }) => pattern.test(path))?.label ?? 'other';
}
