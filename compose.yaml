# Untested: no container engine has run this file yet. docs/deploying.md says how to use it.
name: stacklease

x-settings: &settings
  DATABASE_URL: postgresql://stacklease:${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}@postgres/stacklease
  STACKLEASE_SECRET: ${STACKLEASE_SECRET:?make one with openssl rand -hex 32}
  STACKLEASE_URL: ${STACKLEASE_URL:-http://localhost:3000}
  STACKLEASE_SIMULATOR_URL: http://simulator:4566

x-stacklease: &stacklease
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s

x-portal: &portal
  <<: *stacklease
  env_file: .env
  environment: *settings
  depends_on:
    postgres: { condition: service_healthy }
    simulator: { condition: service_started }

services:
  web:
    <<: *portal
    command: [start, --only, web]
    ports: ['127.0.0.1:3000:3000']

  worker:
    <<: *portal
    command: [start, --only, worker]

  simulator:
    <<: *stacklease
    command: [simulator, --port, '4566']
    healthcheck: { disable: true }
    volumes: ['simulator:/data']

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stacklease
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stacklease]
      interval: 2s
      retries: 30
    volumes: ['postgres:/var/lib/postgresql/data']

volumes:
  postgres:
  simulator:
