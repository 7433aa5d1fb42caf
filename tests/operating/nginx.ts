import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { ROOT, scratchDir } from '../support/paths';
import { NGINX } from '../support/prerequisites';
import { runProcess } from '../support/processes';
import { until } from '../support/until';

/** Runs the configuration that the docs give, with only its addresses and certificate changed. */
export async function startNginx(port: number, portalUrl: string) {
  const folder = scratchDir();
  const certificate = join(folder, 'certificate.pem');
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=stacklease -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem`;
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
  const site = readFileSync(join(ROOT, 'deploy/nginx.conf'), 'utf8')
    .replace('127.0.0.1:3000', new URL(portalUrl).host)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/stacklease', folder);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(' ')}\n${site} }`,
  );
  const nginx = runProcess(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  await until(() => {
    if (!nginx.isRunning()) throw new Error(nginx.output());
    return new Promise((resolve) => {
      const socket = connect(port, '127.0.0.1', () => resolve(socket.end()));
      socket.on('error', () => resolve(false));
    });
  });
  return {
    certificate,
    async close() {
      await nginx.end();
      rmSync(folder, { recursive: true });
    },
  };
}
