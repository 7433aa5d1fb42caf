export { serveLoginStart as POST } from '@/lib/server/http/open-routes';
