import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { awsCloudFormation } from '../support/aws-cli';
import { describeWith } from '../support/prerequisites';
import { resource, useSimulator } from './support';

describeWith('aws-cli', 'the AWS CLI', () => {
  // The CLI sleeps for up to 30 s whenever its first poll finds work still under way.
  const cloud = useSimulator({ speed: Infinity });

  const aws = (...words) => awsCloudFormation(cloud.url, ...words);

  it('creates, describes and deletes a stack', async () => {
    const name = ['--stack-name', 'from-cli'];
    const { StackId } = await aws(
      'create-stack',
      ...name,
      ...['--template-body', 'file://blueprints/queue-worker/template.yaml'],
      ...['--parameters', 'ParameterKey=BatchSize,ParameterValue=3'],
      ...['--capabilities', 'CAPABILITY_IAM'],
    );
    await cloud.settled(StackId);
    const [stack] = (await aws('describe-stacks', ...name)).Stacks;
    expect(stack).toMatchObject({ StackId, StackStatus: 'CREATE_COMPLETE' });
    expect(stack.Parameters).toContainEqual({ ParameterKey: 'BatchSize', ParameterValue: '3' });

    await aws('delete-stack', ...name);
    expect((await cloud.settled(StackId)).StackStatus).toBe('DELETE_COMPLETE');
    await expect(aws('describe-stacks', ...name)).rejects.toThrow(
      'Stack with id from-cli does not exist',
    );
  });

  it('deploys a stack, and then a change to it', async () => {
    const file = join(mkdtempSync(join(tmpdir(), 'deploy-')), 'template.json');
    onTestFinished(() => rmSync(dirname(file), { recursive: true }));
    const Parameters = { Name: { Type: 'String' }, Kept: { Type: 'String' } };
    const Topic = resource('SNS::Topic', { TopicName: { 'Fn::Sub': '${Name}-${Kept}' } });
    writeFileSync(file, JSON.stringify({ Parameters, Resources: { Topic } }));
    const deploy = (...overrides) =>
      aws(
        'deploy',
        '--stack-name',
        'deployed',
        '--template-file',
        file,
        '--parameter-overrides',
        ...overrides,
      );

    await deploy('Name=first', 'Kept=kept');
    expect(await deploy('Name=second')).toContain('Successfully created/updated stack');
    expect((await cloud.describe('deployed')).StackStatus).toBe('UPDATE_COMPLETE');
    expect((await cloud.ids('deployed')).Topic).toMatch(/:second-kept$/);
  });
});
