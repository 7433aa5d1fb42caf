import { z } from 'zod';
import { isPrivateUrl } from '@/lib/contracts/sign-in';
import { fetchJson, providerFault } from './protocol';

const endpoint = z.string().refine(isPrivateUrl);
const names = z.array(z.string()).optional();

const documentSchema = z.object({
  issuer: z.string(),
  authorization_endpoint: endpoint,
  token_endpoint: endpoint,
  jwks_uri: endpoint,
  userinfo_endpoint: endpoint.optional(),
  scopes_supported: names,
  claims_supported: names,
  response_types_supported: names,
  token_endpoint_auth_methods_supported: names,
  id_token_signing_alg_values_supported: names,
  authorization_response_iss_parameter_supported: z.boolean().optional(),
});
export type Discovery = z.infer<typeof documentSchema>;

export async function discover(issuer: string): Promise<Discovery> {
  const url = `${issuer}/.well-known/openid-configuration`;
  const { status, body } = await fetchJson(url);
  if (status !== 200 || !body || typeof body !== 'object')
    throw providerFault(
      `${url} answers with ${status === 200 ? 'something other than JSON' : `HTTP ${status}`}, so the issuer's address is probably wrong.`,
    );
  const { data, error } = documentSchema.safeParse(body);
  if (!data)
    throw providerFault(
      `The discovery document at ${url} has no usable ${String(error.issues[0]?.path[0] ?? 'issuer')}. Endpoints must use https.`,
    );
  if (data.issuer.includes('{tenantid}'))
    throw providerFault(
      "This address stands for every Entra ID tenant. Use your own tenant's: https://login.microsoftonline.com/TENANT-ID/v2.0.",
    );
  if (data.issuer.replace(/\/$/, '') !== issuer)
    throw providerFault(
      `The provider calls itself ${data.issuer}, so give that as the issuer instead of ${issuer}.`,
    );
  if (data.response_types_supported?.includes('code') === false)
    throw providerFault('The provider does not offer the authorization code flow.');
  return data;
}
