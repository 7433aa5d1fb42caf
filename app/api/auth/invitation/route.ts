export { serveInvitation as POST } from '@/lib/server/http/open-routes';
