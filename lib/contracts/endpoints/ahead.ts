import { z } from 'zod';
import { bookingPlanRequestSchema, bookingPlanSchema, putBookingSchema } from '../bookings';
import { pageOf } from '../common';
import { environmentDetailSchema } from '../environments';
import { poolDetailSchema, poolSchema, putPoolSchema } from '../pools';
import { byName, byNewName, byRef, lookUpKey, type EndpointTable } from './endpoint';

/** The two ways to have an environment launched ahead of its use. */
export const aheadEndpoints = {
  listPools: {
    method: 'GET',
    path: '/pools',
    summary: 'List the warm pools that the caller can launch from',
    response: pageOf(poolSchema),
  },
  getPool: {
    method: 'GET',
    path: '/pools/{name}',
    summary: 'Read a pool, with its members and figures (admins)',
    params: byName,
    response: poolDetailSchema,
  },
  putPool: {
    method: 'PUT',
    path: '/pools/{name}',
    summary: 'Add or replace a pool, and end its pause (admins)',
    params: byNewName,
    body: putPoolSchema,
    response: poolDetailSchema,
    statuses: [200, 201],
  },
  removePool: {
    method: 'DELETE',
    path: '/pools/{name}',
    summary: 'Remove a pool, and tear its members down (admins)',
    params: byName,
    response: poolSchema,
  },
  planBooking: {
    method: 'POST',
    path: '/blueprints/{slug}/booking-plan',
    summary: 'Tell how a time would be read, and when its launch would start',
    params: z.object({ slug: lookUpKey }),
    body: bookingPlanRequestSchema,
    response: bookingPlanSchema,
    readsOnly: true,
  },
  moveBooking: {
    method: 'PUT',
    path: '/environments/{ref}/booking',
    summary: 'Move a booking, or change the days on which it repeats',
    params: byRef,
    body: putBookingSchema,
    response: environmentDetailSchema,
  },
  cancelBooking: {
    method: 'DELETE',
    path: '/environments/{ref}/booking',
    summary: 'Cancel a booking. One that has started runs on, and is not repeated.',
    params: byRef,
    response: environmentDetailSchema,
  },
} satisfies EndpointTable;
