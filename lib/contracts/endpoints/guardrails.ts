import { z } from 'zod';
import { approvalDetailSchema } from '../approval-detail';
import { approvalQuerySchema, approvalSchema, decisionSchema } from '../approvals';
import { budgetSchema } from '../budgets';
import { pageOf } from '../common';
import * as guardrails from '../guardrails';
import { byName, byNewName, lookUpKey, type EndpointTable } from './endpoint';

const byId = z.object({ id: lookUpKey });

export const guardrailEndpoints = {
  listGuardrails: {
    method: 'GET',
    path: '/guardrails',
    summary: 'List the guardrails (admins)',
    response: pageOf(guardrails.guardrailSchema),
  },
  putGuardrail: {
    method: 'PUT',
    path: '/guardrails/{name}',
    summary: 'Add or replace a guardrail (admins)',
    params: byNewName,
    body: guardrails.putGuardrailSchema,
    response: guardrails.guardrailSchema,
    statuses: [200, 201],
  },
  removeGuardrail: {
    method: 'DELETE',
    path: '/guardrails/{name}',
    summary: 'Remove a guardrail (admins)',
    params: byName,
    response: guardrails.guardrailSchema,
  },
  listBudgets: {
    method: 'GET',
    path: '/budgets',
    summary:
      "Tell how much of each monthly budget is used: all for an admin, and else the caller's own",
    response: pageOf(budgetSchema),
  },
  checkAdmission: {
    method: 'POST',
    path: '/admissions',
    summary: 'Tell what the guardrails would make of a launch, an update or an extension',
    body: guardrails.admissionRequestSchema,
    response: guardrails.admissionSchema,
    readsOnly: true,
  },
  listApprovals: {
    method: 'GET',
    path: '/approvals',
    summary: 'List the requests that the caller has made or may decide, newest first',
    query: approvalQuerySchema,
    response: pageOf(approvalSchema),
  },
  getApproval: {
    method: 'GET',
    path: '/approvals/{id}',
    summary: 'Read a request, with all that it would run and its cost',
    params: byId,
    response: approvalDetailSchema,
  },
  approve: {
    method: 'POST',
    path: '/approvals/{id}/approve',
    summary: "Say yes to someone else's request. With the last yes it is carried out.",
    params: byId,
    body: decisionSchema,
    response: approvalSchema,
  },
  reject: {
    method: 'POST',
    path: '/approvals/{id}/reject',
    summary: "Say no to someone else's request",
    params: byId,
    body: decisionSchema,
    response: approvalSchema,
  },
  withdraw: {
    method: 'POST',
    path: '/approvals/{id}/withdraw',
    summary: 'Take a request back',
    params: byId,
    response: approvalSchema,
  },
} satisfies EndpointTable;
