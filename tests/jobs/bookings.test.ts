import { describe, it } from 'vitest';
import { startNow } from '../support/clock';
import { awsError } from '../support/fault-proxy';
import { startGuardedRig } from '../support/guarded';
import { noticesOf } from '../support/rig';
import { problemOf, sharedPortal } from '../support/shared-portal';
import { until } from '../support/until';

const portal = sharedPortal({ env: { STACKLEASE_SIMULATOR_SPEED: '1000' } });

const HOUR_MS = 3_600_000;

describe.concurrent('a booking', () => {
  it('holds its quota, can be moved, starts by itself and counts its lease from its time', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startGuardedRig(portal, onTestFinished, { maxPerPerson: 1 });
    const { put, api } = rig.developer;
    const asked = { readyBy: 'tomorrow 9am', timeZone: 'Asia/Tokyo', ttl: '2h' };
    const booked = await put('demo', {}, asked);
    expect(booked).toMatchObject({
      status: 'scheduled',
      change: 'created',
      expiresAt: null,
      booking: { readyBy: expect.stringContaining('T00:00:00') },
    });
    expect(await put('demo', {}, asked)).toMatchObject({
      change: 'unchanged',
      booking: booked.booking,
    });
    expect(await put('demo', { Size: 't3.small' })).toMatchObject({
      status: 'scheduled',
      booking: { readyBy: booked.booking.readyBy, leaseSeconds: 7200 },
    });
    expect((await problemOf(put('other'))).findings).toMatchObject([
      { code: 'guardrail_max_per_person' },
    ]);

    const params = { ref: booked.id };
    const { booking } = await api.moveBooking({ params, body: { readyBy: 'in 5m' } });
    expect(await rig.stacksEver()).toEqual([]);
    await startNow(portal, booked.id);
    const ready = await rig.reaches('ready', booked.id);
    expect(ready).toMatchObject({
      inputs: { Size: 't3.small' },
      booking: { attempts: 1, risk: null, readyAt: expect.any(String) },
    });
    expect(Date.parse(ready.expiresAt) - Date.parse(booking.readyBy)).toBeCloseTo(2 * HOUR_MS, -4);
    expect(await put('demo', {}, { readyBy: '2020-01-01 09:00' })).toMatchObject({
      change: 'unchanged',
    });
    expect((await problemOf(api.moveBooking({ params, body: { readyBy: 'in 1h' } }))).status).toBe(
      409,
    );
  });

  it('in the past or too soon says what the earliest time is, and that one holds', async ({
    expect,
    onTestFinished,
  }) => {
    const { developer } = await startGuardedRig(portal, onTestFinished);
    const refusal = async (readyBy) =>
      (await problemOf(developer.put('demo', {}, { readyBy }))).findings[0];
    expect(await refusal('2020-01-01 09:00')).toMatchObject({
      code: 'time_in_past',
      message: expect.stringContaining('The earliest is'),
    });
    const { code, suggestion } = await refusal('in 3s');
    expect(code).toBe('time_too_soon');
    const { id } = await developer.put('demo', {}, { readyBy: suggestion });
    expect(await developer.api.cancelBooking({ params: { ref: id } })).toMatchObject({
      status: expect.stringMatching(/deleted|launching|ready/),
    });
    const tooLong = await problemOf(
      developer.put('daily', {}, { readyBy: '9am', repeat: 'weekdays', ttl: '1d' }),
    );
    expect(tooLong.detail).toContain('must be gone before the next starts');
  });

  it('is tried again once, quietly while there is time', async ({ expect, onTestFinished }) => {
    const rig = await startGuardedRig(portal, onTestFinished);
    const { put, api } = rig.developer;
    const [lucky, doomed] = await Promise.all([
      put('lucky', {}, { readyBy: 'in 1h', simulateFailure: 'Server' }),
      put('doomed', { Mode: 'fail' }, { readyBy: 'in 1h' }),
    ]);
    await Promise.all([startNow(portal, lucky.id), startNow(portal, doomed.id)]);
    expect(await rig.reaches('ready', lucky.id)).toMatchObject({
      booking: { attempts: 2, risk: null },
    });
    expect((await noticesOf(api, lucky.id)).map(({ kind }) => kind)).toEqual(['ready']);
    const [failure] = await until(
      () => noticesOf(api, doomed.id, 'failed'),
      ({ length }) => length > 0,
    );
    expect(failure.text).toContain('tried twice');
    expect(await rig.get(doomed.id)).toMatchObject({
      status: 'failed',
      job: { number: 2 },
      booking: { attempts: 2 },
    });
    expect(
      await portal.sql(
        `SELECT FROM "Booking" WHERE "environmentId" = '${doomed.id}' AND "dueAt" > now() + interval '1 minute'`,
      ),
    ).toHaveLength(0);
  });

  it('warns once as soon as its time is at risk', async ({ expect, onTestFinished }) => {
    const rig = await startGuardedRig(portal, onTestFinished);
    const { put, api } = rig.developer;
    const [barred, slow] = await Promise.all([
      put('barred', { Size: 't3.large' }, { readyBy: 'in 1h' }),
      put('slow', {}, { readyBy: 'in 1h' }),
    ]);
    await rig.guard({ instanceSizes: ['*.micro'] });
    const mend = rig.proxy.spoil('CreateStack', () => awsError('Throttling', 'Rate exceeded'));
    await Promise.all([startNow(portal, barred.id), startNow(portal, slow.id, 'now()')]);
    const warning = async ({ id }) =>
      (
        await until(
          () => noticesOf(api, id, 'late'),
          ({ length }) => length > 0,
        )
      ).map(({ text }) => text);
    expect(await warning(barred)).toEqual([
      expect.stringContaining('allows only the instance size'),
    ]);
    expect(await warning(slow)).toEqual([expect.stringContaining('It is now expected on')]);
    mend();
    await portal.api.removeGuardrail({ params: { name: rig.name } });
    await startNow(portal, barred.id);
    for (const { id } of [barred, slow]) {
      expect(await rig.reaches('ready', id)).toMatchObject({ booking: { risk: null } });
      expect(await noticesOf(api, id, 'late')).toHaveLength(1);
    }
  });

  it('is previewed as a request would treat it', async ({ expect, onTestFinished }) => {
    const rule = { longestLease: '2d', effect: 'approval' };
    const rig = await startGuardedRig(portal, onTestFinished, rule);
    const { put, api } = rig.developer;
    const preview = (ref, more?) =>
      api.createPreview({
        params: { ref },
        body: { blueprint: rig.name, target: rig.name, ...more },
      });
    await put('long', {}, { ttl: '5d' });
    expect((await preview('long')).notes.join()).toContain(rig.name);

    await put('booked', {}, { readyBy: 'tomorrow 9am' });
    await rig.guard({ instanceSizes: ['t4g.*'] }, '-later');
    expect(await preview('booked')).toMatchObject({ action: 'none' });
    expect(await preview('booked', { readyBy: 'tomorrow 11am' })).toMatchObject({
      action: 'update',
    });
    expect(await problemOf(preview('booked', { inputs: { Mode: 'rest' } }))).toMatchObject({
      detail: expect.stringContaining(`${rig.name}-later`),
    });
  });

  it('tells of the days that it skipped', async ({ expect, onTestFinished }) => {
    const rig = await startGuardedRig(portal, onTestFinished);
    const { put, api } = rig.developer;
    const { id } = await put('daily', {}, { readyBy: 'tomorrow 9am', repeat: 'daily' });
    await portal.sql(
      `UPDATE "Booking" SET "slotAt" = now() - interval '3 days' WHERE "environmentId" = '${id}'`,
    );
    await startNow(portal, id, `"readyBy" - interval '4 days'`);
    await rig.reaches('deleted', id);
    const { items } = await api.listNotifications();
    expect(items).toContainEqual(
      expect.objectContaining({
        title: expect.stringContaining('daily was not launched for'),
        text: expect.stringMatching(/skipped.* So were its days up to .* The next is for/),
      }),
    );
  });

  it('repeats under its name and its one yes, past a missed day, until it is cancelled', async ({
    expect,
    onTestFinished,
  }) => {
    const rig = await startGuardedRig(portal, onTestFinished, { effect: 'approval' });
    const { put, api } = rig.developer;
    const first = await put(
      'daily',
      { Password: 'kept-for-each-day' },
      { readyBy: 'tomorrow 9am', repeat: 'daily' },
    );
    expect(first).toMatchObject({
      status: 'pending_approval',
      approvals: [{ repeat: expect.arrayContaining(['sun']), leaseSeconds: 28_800 }],
    });
    await portal.api.approve({ params: { id: first.approvals[0].id }, body: {} });
    expect(await rig.get(first.id)).toMatchObject({ status: 'scheduled' });
    const misspelt = api.moveBooking({ params: { ref: first.id }, body: { repeat: 'wekdays' } });
    expect((await problemOf(misspelt)).detail).toContain('mon');
    const moving = api.moveBooking({ params: { ref: first.id }, body: { readyBy: 'in 4d' } });
    expect((await problemOf(moving)).detail).toContain('by a day at most');
    await startNow(portal, first.id);
    await rig.reaches('ready', first.id);
    await api.deleteEnvironment({ params: { ref: first.id } });
    await rig.reaches('deleted', first.id);

    const current = () => api.getEnvironment({ params: { ref: 'daily' } });
    const second = await current();
    expect(second.booking.readyBy).toBe(first.booking.nextReadyBy);
    expect(Date.parse(second.booking.readyBy) - Date.parse(first.booking.readyBy)).toBe(
      24 * HOUR_MS,
    );
    await startNow(portal, second.id, `now() - interval '9 hours'`);
    expect(await rig.reaches('deleted', second.id)).toMatchObject({
      booking: { risk: expect.stringContaining('Its time passed') },
    });

    const third = await current();
    await startNow(portal, third.id);
    await rig.reaches('ready', third.id);
    expect(await noticesOf(api, third.id, 'late')).toEqual([]);
    expect(
      await api.revealSecret({ params: { ref: third.id }, body: { name: 'Password' } }),
    ).toMatchObject({ value: 'kept-for-each-day' });
    expect(await api.cancelBooking({ params: { ref: third.id } })).toMatchObject({
      status: 'ready',
      booking: { repeat: [] },
    });
    await api.deleteEnvironment({ params: { ref: third.id } });
    await rig.reaches('deleted', third.id);
    expect((await problemOf(current())).status).toBe(404);
  });
});
