import type { Guardrail, TypedGuardrail } from '@/lib/contracts/guardrails';
import type { Limits } from '@/lib/domain/guardrails/rule';

export interface LimitField {
  label: string;
  kind: 'words' | 'tags' | 'duration' | 'count' | 'dollars';
  example: string;
  hint?: string;
}

/** What the form and the command take for each limit. */
export const LIMIT_FIELDS: Record<keyof Limits, LimitField> = {
  resourceTypes: {
    label: 'Resource types',
    kind: 'words',
    example: 'AWS::*, !AWS::IAM::User',
    hint: 'A * stands for anything, and a ! in front excludes.',
  },
  instanceSizes: {
    label: 'Instance sizes',
    kind: 'words',
    example: 't4g.*, *.micro',
    hint: 'For every service: t4g.* covers db.t4g.micro too.',
  },
  requiredTags: {
    label: 'Required tags',
    kind: 'tags',
    example: 'CostCenter, Stage=dev*',
    hint: 'The template must give them to every resource that takes tags.',
  },
  trusted: {
    label: 'Trusted unseen',
    kind: 'words',
    example: 'AWS::Serverless-2016-10-31',
    hint: 'Transforms, template URLs and resource types that may pass though they cannot be evaluated or priced.',
  },
  longestLease: { label: 'Longest lease', kind: 'duration', example: '3d' },
  maxPerPerson: { label: 'Environments per person', kind: 'count', example: '3' },
  maxPerTeam: { label: 'Environments per team', kind: 'count', example: '15' },
  maxPerTarget: { label: 'Environments per target', kind: 'count', example: '40' },
  maxHourlyCost: { label: 'Dollars an hour', kind: 'dollars', example: '2.50' },
  maxLeaseCost: { label: 'Dollars a lease', kind: 'dollars', example: '100' },
  monthlyBudget: {
    label: 'Monthly budget',
    kind: 'dollars',
    example: '2,000',
    hint: 'For each chosen team or, with none, for each target.',
  },
};

export type LimitKey = keyof typeof LIMIT_FIELDS;
export const LIMIT_KEYS = Object.keys(LIMIT_FIELDS) as LimitKey[];

/** A tag may hold spaces, so only commas and lines part tags. */
export function itemsIn(text: string, kind: LimitField['kind'] = 'words'): string[] {
  return text
    .split(kind === 'tags' ? /[,;\r\n]/ : /[,;\s]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export function limitText(guardrail: Guardrail | undefined, key: LimitKey): string {
  return [guardrail?.[key] ?? []].flat().join(', ');
}

/** An empty text sets no limit. What is no number goes as it is, for the portal to refuse. */
export function typedLimits(texts: Record<LimitKey, string>): TypedGuardrail {
  const entries = LIMIT_KEYS.flatMap((key): [LimitKey, unknown][] => {
    const [text, { kind }] = [texts[key].trim(), LIMIT_FIELDS[key]];
    if (!text) return [];
    if (kind === 'words' || kind === 'tags') return [[key, itemsIn(text, kind)]];
    const isCount = kind === 'count' && /^\d+(,\d{3})*$/.test(text);
    return [[key, isCount ? Number(text.replaceAll(',', '')) : text]];
  });
  return Object.fromEntries(entries) as TypedGuardrail;
}
