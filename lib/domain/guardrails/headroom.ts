/** What AWS allows only a few of in each region. */
export const SCARCE = {
  vpcs: { type: 'AWS::EC2::VPC', noun: 'VPC', nouns: 'VPCs' },
  addresses: { type: 'AWS::EC2::EIP', noun: 'Elastic IP', nouns: 'Elastic IPs' },
} as const;
export type Scarce = keyof typeof SCARCE;
export const SCARCE_KINDS = Object.keys(SCARCE) as Scarce[];

/** Of both, until AWS has been asked to raise them. */
const DEFAULT_QUOTA = 5;

export interface Stock {
  /** The physical id of each that exists. */
  ids: string[];
  /** Null where it cannot be read. */
  quota: number | null;
  readAt: Date;
}

/** Why there is no room for `wanted` more. `isSure` is false if that hangs on a quota which may have been raised. */
export function shortageOf(
  kind: Scarce,
  { ids, quota }: Stock,
  { wanted, inFlight, place }: { wanted: number; inFlight: number; place: string },
): { message: string; isSure: boolean } | undefined {
  const wasRaised = quota === null && ids.length > DEFAULT_QUOTA;
  if (wanted <= 0 || wasRaised || ids.length + inFlight + wanted <= (quota ?? DEFAULT_QUOTA))
    return undefined;
  const { noun, nouns } = SCARCE[kind];
  const coming = inFlight > 0 ? `, and launches under way will take ${inFlight} more` : '';
  const standing = `This needs ${wanted} ${wanted > 1 ? nouns : noun}. ${place} has ${ids.length}${coming}`;
  return quota === null
    ? {
        isSure: false,
        message: `${standing}. Its quota could not be read. If that is AWS's default of ${DEFAULT_QUOTA}, the launch will fail.`,
      }
    : {
        isSure: true,
        message: `${standing}, of the ${quota} that AWS allows. Tear something down, or ask an admin to have AWS raise the quota of ${nouns}.`,
      };
}
