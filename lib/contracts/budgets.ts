import { z } from 'zod';

export const budgetSchema = z
  .object({
    guardrail: z.string(),
    kind: z.enum(['team', 'target']),
    name: z.string().describe('Of the team or the target.'),
    simulated: z.boolean().describe('Whether only simulated environments draw on it.'),
    amount: z.number().describe('US dollars for this calendar month, in UTC.'),
    spent: z.number().describe('Estimated, so far.'),
    committed: z.number().describe('What is still to come before leases or the month end.'),
  })
  .meta({ id: 'Budget' });
export type Budget = z.infer<typeof budgetSchema>;
