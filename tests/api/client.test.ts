import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it } from 'vitest';
import { createApi } from '@/lib/client/api';

it.for([
  [200, 'application/json'],
  [503, 'application/problem+json'],
])(
  'takes an answer of %i that breaks off for a portal out of reach',
  async ([status, type], { onTestFinished }) => {
    const server = createServer((_, response) => {
      response.writeHead(status, { 'content-type': type });
      response.write('{"', () => response.destroy());
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());

    const api = createApi({ baseUrl: `http://127.0.0.1:${server.address().port}` });
    await expect(api.listJobs()).rejects.toMatchObject({
      transient: true,
      message: expect.stringContaining('cannot be reached'),
    });
  },
);
