export { serveLoginEnd as POST } from '@/lib/server/http/open-routes';
