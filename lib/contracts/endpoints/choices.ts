import { z } from 'zod';
import { choicesQuerySchema, choicesRequestSchema, choicesSchema } from '../choices';
import { lookUpKey, type EndpointTable } from './endpoint';

export const choiceEndpoints = {
  listChoices: {
    method: 'POST',
    path: '/blueprints/{slug}/choices',
    readsOnly: true,
    summary: "List what a target has for one of a blueprint's inputs. It changes nothing",
    params: z.object({ slug: lookUpKey }),
    query: choicesQuerySchema,
    body: choicesRequestSchema,
    response: choicesSchema,
  },
} satisfies EndpointTable;
