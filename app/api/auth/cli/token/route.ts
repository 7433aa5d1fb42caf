export { serveLoginToken as POST } from '@/lib/server/http/open-routes';
