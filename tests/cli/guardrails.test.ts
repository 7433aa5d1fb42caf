import { expect, it } from 'vitest';
import { SIZED } from '../support/guarded';
import { until } from '../support/until';
import { withQuickPortal } from './portal';

const { run, succeed, json, portal, publish } = withQuickPortal();

it('sets a guardrail, and has "up" wait for the yes that it asks for', async () => {
  await publish('server', SIZED);
  await portal().api.putPerson({ params: { email: 'lead@example.com' }, body: { role: 'admin' } });
  await portal().api.putServiceAccount({
    params: { name: 'ci' },
    body: { role: 'developer', contact: 'lead@example.com' },
  });
  const asRobot = {
    STACKLEASE_TOKEN: (await portal().api.createToken({ params: { name: 'ci' } })).token,
  };
  await succeed(
    'guardrail set small --instance-sizes t3.*,t4g.* --max-per-person 2 --effect approval',
  );
  expect(await succeed('guardrail set small --max-per-person none')).toBe(
    [
      'small: Every blueprint on every target for everyone',
      '  Allows only the instance sizes t3.* and t4g.*.',
      '  Anything else needs a yes from an admin.\n',
    ].join('\n'),
  );

  const [wanted, unwanted] = ['wanted', 'unwanted'].map((name) =>
    run(`up ${name} --blueprint server --input Size=m5.large --reason Testing`, asRobot),
  );
  await until(
    () => portal().api.listApprovals(),
    ({ items }) => items.length === 2,
  );
  const requests = await json('approval list');
  const idOf = (name) => requests.find(({ environment }) => environment.name === name).id;
  expect(await succeed(`approval show ${idOf('wanted')} --files`)).toMatch(
    /Reason +Testing.*Server is m5.large.*Estimated cost.*InstanceType: !Ref Size/s,
  );
  await Promise.all([
    succeed(`approval approve ${idOf('wanted')}`),
    succeed(`approval reject ${idOf('unwanted')} --comment No`),
  ]);
  expect(await wanted).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/waits for approval.*approved by Admin.*wanted is ready/s),
  });
  expect(await unwanted).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('rejected by Admin: No'),
  });
});
