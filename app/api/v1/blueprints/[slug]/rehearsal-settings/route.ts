import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { getRehearsalSettings } from '@/lib/server/services/rehearsals/get-settings';
import { putRehearsalSettings } from '@/lib/server/services/rehearsals/put-settings';
import { removeRehearsalSettings } from '@/lib/server/services/rehearsals/remove-settings';

export const GET = route(endpoints.getRehearsalSettings, (context, { params }) =>
  getRehearsalSettings(context, params.slug),
);

export const PUT = route(endpoints.putRehearsalSettings, (context, { params, body }) =>
  putRehearsalSettings(context, params.slug, body),
);

export const DELETE = route(endpoints.removeRehearsalSettings, (context, { params }) =>
  removeRehearsalSettings(context, params.slug),
);
