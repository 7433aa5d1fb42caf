import { stringify } from 'yaml';
import { AwsError, invalid, unsupported } from '../errors';
import type { Query } from '../http/query';
import type { Action, Context } from '../http/types';
import { xmlMap } from '../http/xml';
import { newArn } from '../state/region';
import { generate, type Wanted } from './generate';
import { keyOf } from './inventory';
import { isOver, type GeneratedResource, type GeneratedTemplate } from './records';

const GENERATION_MS = 10_000;
const MAX_RESOURCES = 500;
const MAX_AT_ONCE = 5;
const MAX_TEMPLATES = 1000;
const POLICIES = ['DELETE', 'RETAIN'] as const;

export const createGeneratedTemplate: Action = (query, { region, generator, engine }) => {
  const name = query.required('GeneratedTemplateName', { min: 1, max: 128 });
  if (query.has('StackName')) throw unsupported('a base stack', 'cloudformation');
  const templates = generator.templatesIn(region);
  if (templates.some((template) => template.name === name))
    throw new AwsError('AlreadyExistsException', `Generated template [${name}] already exists`);
  if (templates.length >= MAX_TEMPLATES)
    throw new AwsError('LimitExceededException', 'Limit for generated templates has been exceeded');
  if (templates.filter((template) => !isOver(template)).length >= MAX_AT_ONCE) {
    const message = `No more than ${MAX_AT_ONCE} generated templates can be in progress at one time.`;
    throw new AwsError('ConcurrentResourcesLimitExceeded', message, 429);
  }
  const policies = {
    deletion: query.choice('TemplateConfiguration.DeletionPolicy', POLICIES) ?? 'RETAIN',
    updateReplace: query.choice('TemplateConfiguration.UpdateReplacePolicy', POLICIES) ?? 'RETAIN',
  };
  const id = newArn(region, 'generatedTemplate');
  const startedAt = Date.now();
  generator.add(region, {
    kind: 'template',
    id,
    name,
    startedAt,
    readyAt: startedAt + GENERATION_MS / engine.speed,
    policies,
    ...generate(region, readWanted(query), policies),
  });
  return { GeneratedTemplateId: id };
};

export const describeGeneratedTemplate: Action = (query, context) => {
  const template = requireTemplate(query, context);
  const { id, name, startedAt, readyAt, policies, resources } = template;
  const Status = statusOf(template);
  const Resources = resources.map((resource) => resourceFields(resource, isOver(template)));
  const count = (status: string) =>
    Resources.filter((each) => each.ResourceStatus === status).length;
  return {
    GeneratedTemplateId: id,
    GeneratedTemplateName: name,
    Status,
    StatusReason: Status === 'FAILED' ? 'None of the resources could be read.' : undefined,
    CreationTime: new Date(startedAt),
    LastUpdatedTime: new Date(isOver(template) ? readyAt : startedAt),
    Resources,
    Progress: {
      ResourcesSucceeded: count('COMPLETE'),
      ResourcesFailed: count('FAILED'),
      ResourcesProcessing: count('IN_PROGRESS'),
      ResourcesPending: count('PENDING'),
    },
    TemplateConfiguration: {
      DeletionPolicy: policies.deletion,
      UpdateReplacePolicy: policies.updateReplace,
    },
    TotalWarnings: Resources.flatMap(({ Warnings }) => Warnings).length,
  };
};

export const getGeneratedTemplate: Action = (query, context) => {
  const template = requireTemplate(query, context);
  const format = query.choice('Format', ['JSON', 'YAML']);
  const Status = statusOf(template);
  if (Status !== 'COMPLETE') return { Status };
  const root = {
    Metadata: { AWSToolsMetrics: { IaC_Generator: template.id } },
    Resources: template.declarations,
  };
  // CloudFormation reads YAML 1.1, where more words need quotes, and takes no aliases.
  const asYaml = () =>
    stringify(root, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 });
  return { Status, TemplateBody: format === 'JSON' ? JSON.stringify(root, null, 2) : asYaml() };
};

export const deleteGeneratedTemplate: Action = (query, context) => {
  context.generator.remove(requireTemplate(query, context));
  return undefined;
};

function readWanted(query: Query): Wanted[] {
  const wanted = query.structures('Resources').map((resource) => ({
    type: resource.required('ResourceType', { min: 1, max: 256 }),
    logicalId: resource.text('LogicalResourceId', { max: 255, pattern: '[a-zA-Z0-9]+' }),
    identifier: resource.map('ResourceIdentifier'),
  }));
  if (wanted.length > MAX_RESOURCES)
    throw invalid(`A generated template can have at most ${MAX_RESOURCES} resources.`);
  const keys = [...wanted.map(keyOf), ...wanted.flatMap(({ logicalId }) => logicalId ?? [])];
  if (new Set(keys).size < keys.length)
    throw invalid('Each resource, and each logical id, may be given only once.');
  return wanted;
}

function requireTemplate(query: Query, { region, generator }: Context): GeneratedTemplate {
  const wanted = query.required('GeneratedTemplateName');
  const found = generator.templatesIn(region).find(({ id, name }) => [id, name].includes(wanted));
  if (found) return found;
  throw new AwsError(
    'GeneratedTemplateNotFound',
    `Generated template [${wanted}] does not exist`,
    404,
  );
}

function statusOf(template: GeneratedTemplate) {
  const { resources } = template;
  if (!isOver(template)) return 'CREATE_IN_PROGRESS';
  return resources.length > 0 && resources.every(({ failure }) => failure) ? 'FAILED' : 'COMPLETE';
}

function resourceFields(resource: GeneratedResource, isRead: boolean) {
  const { type, logicalId, identifier, failure, unread } = resource;
  const Properties = unread.map(({ name, isRequired }) => ({
    PropertyPath: name,
    Required: isRequired,
  }));
  const onceRead = failure ? 'FAILED' : 'COMPLETE';
  return {
    ResourceType: type,
    LogicalResourceId: logicalId,
    ResourceIdentifier: xmlMap(identifier),
    ResourceStatus: isRead ? onceRead : 'IN_PROGRESS',
    ResourceStatusReason: isRead ? failure : undefined,
    Warnings: isRead && unread.length > 0 ? [{ Type: 'UNSUPPORTED_PROPERTIES', Properties }] : [],
  };
}
