# Untested: no container engine has built or run this file yet.

FROM node:24-bookworm-slim AS build
WORKDIR /source
ENV NEXT_TELEMETRY_DISABLED=1 CHECKPOINT_DISABLE=1
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
# For git sources.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/stacklease
COPY --from=build /source/package.json ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/blueprints blueprints
COPY --from=build /source/prisma/migrations prisma/migrations
COPY --from=build /source/dist dist
RUN ln -s /opt/stacklease/dist/cli.mjs /usr/local/bin/stacklease && install -d -o node -g node /data

USER node
WORKDIR /data
ENV HOST=0.0.0.0 STACKLEASE_DATA_DIR=/data STACKLEASE_MONITOR_PORT=9464
VOLUME /data
EXPOSE 3000 9464
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.STACKLEASE_MONITOR_PORT}/api/health/ready`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["stacklease"]
CMD ["start"]
