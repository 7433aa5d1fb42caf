import { readdirSync, readFileSync } from 'node:fs';

/** The clients whose package is not named as IAM names their service. */
const PREFIXES = {
  'auto-scaling': 'autoscaling',
  cloudcontrol: 'cloudformation',
  'cloudwatch-logs': 'logs',
  'route-53': 'route53',
  'secrets-manager': 'secretsmanager',
  'service-quotas': 'servicequotas',
};

/** The calls that IAM knows by other names. */
const ACTIONS = {
  's3:DeleteObjects': ['s3:DeleteObject', 's3:DeleteObjectVersion'],
  's3:ListObjectVersions': ['s3:ListBucketVersions'],
  's3:PutBucketLifecycleConfiguration': ['s3:PutLifecycleConfiguration'],
  's3:PutPublicAccessBlock': ['s3:PutBucketPublicAccessBlock'],
};

/** What the portal imports from the SDK besides clients and calls. */
const ENUMS = ['StackStatus'];

const NAMED_IMPORT = /^import (type )?\{([^}]*)\} from '@aws-sdk\/client-([\w-]+)';/gm;

/** The IAM actions of a source file's calls. It throws on a use of the SDK that could hide one. */
export function actionsIn(source: string): string[] {
  if (source.replace(NAMED_IMPORT, '').includes('@aws-sdk/client-'))
    throw new Error('Import each call from the SDK by its name.');
  return [...source.matchAll(NAMED_IMPORT)].flatMap(([, onlyTypes, names, client]) =>
    (onlyTypes ? [] : names.split(',')).flatMap((written) => {
      const [name] = written.trim().split(/\s+/);
      if (['', 'type', ...ENUMS].includes(name) || name.endsWith('Client')) return [];
      const operation = /^(\w+)Command$|^paginate(\w+)$/.exec(name)?.slice(1).join('');
      if (!operation) throw new Error(`There is no telling which calls ${name} makes.`);
      const call = `${PREFIXES[client] ?? client}:${operation}`;
      return ACTIONS[call] ?? [call];
    }),
  );
}

/** ESLint keeps the SDK out of every other folder. */
export function actionsOfThePortal(folder = 'lib/server/aws'): Set<string> {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return new Set(files.flatMap((name) => actionsIn(readFileSync(`${folder}/${name}`, 'utf8'))));
}
