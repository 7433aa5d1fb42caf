export { serveProviderCallback as GET } from '@/lib/server/http/single-sign-on';
