export interface Feature {
  label: string;
  purpose: string;
  /** What it lets the portal change or read that is not its own. Such a feature is off unless asked for. */
  beyond?: string;
  /** IAM attaches ten managed policies to a role, so any further feature is an inline policy. */
  inline?: true;
}

/** Each is a policy of its own. */
export const FEATURE_IDS = [
  'lookups',
  'hosts',
  'secrets',
  'sleep',
  'receipts',
  'evidence',
  'actions',
  'drift',
  'cleanup',
  'adoption',
  'pricing',
] as const;
export type FeatureId = (typeof FEATURE_IDS)[number];

export const FEATURES: Record<FeatureId, Feature> = {
  lookups: {
    label: 'Lists and lookups',
    purpose: 'Offers networks and key pairs on the form, and finds them by name.',
  },
  hosts: {
    label: 'Hosts',
    purpose: 'Lists instances, and runs set-up steps on them.',
  },
  secrets: {
    label: 'Secrets',
    purpose: 'Reveals the secrets that a stack has made.',
  },
  sleep: {
    label: 'Sleep',
    purpose: 'Stops and starts instances, databases, scaling groups and services.',
  },
  receipts: {
    label: 'Receipts',
    purpose: 'Checks after a teardown what is gone and what remains.',
  },
  evidence: {
    label: 'Evidence',
    purpose: 'Explains stalls and failures from consoles and logs.',
    beyond: 'Reads the logs of any Lambda function, since those carry no tag.',
  },
  actions: {
    label: 'Instance actions',
    purpose: 'Reboots, stops and protects instances, and changes their security groups.',
    beyond: 'Changes any network interface, since those carry no tag.',
  },
  drift: {
    label: 'Drift',
    purpose: 'Finds changes made outside CloudFormation, and lets receipts check more types.',
    beyond: 'Reads the settings of any resource in the common services, and lists any bucket.',
  },
  cleanup: {
    label: 'Emptying and leftovers',
    purpose: 'Empties buckets, repositories and vaults for a teardown, and deletes leftovers.',
    beyond: 'Deletes any bucket, recovery point, snapshot or Lambda log group.',
  },
  adoption: {
    label: 'Adoption',
    purpose: 'Takes over stacks that were made elsewhere, and scans for resources in none.',
    beyond: 'Reads, updates and deletes any stack but the onboarding stack.',
  },
  pricing: {
    label: 'Prices',
    purpose: "Refreshes the rate table from AWS's public price list.",
    inline: true,
  },
};

export const DEFAULT_FEATURES = FEATURE_IDS.filter((id) => !FEATURES[id].beyond);
