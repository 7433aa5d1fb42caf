import type { Api } from '@/lib/client/api';
import { MAX_PAGE_SIZE } from '@/lib/contracts/common';

const query = { limit: MAX_PAGE_SIZE };

export const NAME_READERS = {
  // A name stands only for one of the caller's own.
  environments: async (api: Api) =>
    (await api.listEnvironments({ query: { ...query, owner: 'me' } })).items.map(
      ({ name }) => name,
    ),
  blueprints: async (api: Api) =>
    (await api.listBlueprints({ query })).items.map(({ slug }) => slug),
  pools: async (api: Api) => (await api.listPools()).items.map(({ name }) => name),
  targets: async (api: Api) => (await api.listTargets({ query })).items.map(({ name }) => name),
};

export type NameKind = keyof typeof NAME_READERS;
