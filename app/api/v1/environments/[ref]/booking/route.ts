import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { cancelBooking, moveBooking } from '@/lib/server/services/bookings/move';

export const PUT = route(endpoints.moveBooking, (context, { params, body }) =>
  moveBooking(context, params.ref, body),
);

export const DELETE = route(endpoints.cancelBooking, (context, { params }) =>
  cancelBooking(context, params.ref),
);
