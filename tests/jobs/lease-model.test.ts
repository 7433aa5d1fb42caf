import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { crashAndResume, skip } from '../support/clock';
import { noticesOf, startRig } from '../support/rig';
import { sharedPortal } from '../support/shared-portal';
import { until } from '../support/until';

const portal = sharedPortal();

const SEED = 20_261_229;
const SLOTS = 5;
const [ROUNDS, STEPS_PER_SLOT] = [3, 14];
/** By the length of a lease in seconds, the least warning that its owner is due. */
const LEAST_WARNING = { 240: 0, 7200: 450, 259_200: 1800 };

const weighted = (weights) =>
  fc.constantFrom(...Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
const step = fc.record({
  action: weighted({
    extend: 3,
    protect: 2,
    unprotect: 2,
    tearDown: 1,
    reachNext: 5,
    outage: 3,
    reachDeadline: 3,
  }),
  ttl: fc.constantFrom(...Object.keys(LEAST_WARNING).map(Number)),
  pauseMs: fc.nat(700),
});

/** What a user knows of one environment, on a clock that includes the time that was skipped for it. */
class Model {
  skips = [];
  protections = [];
  askedToGo = false;

  constructor(readonly id: string) {}

  clock(realTime) {
    const time = Number(new Date(realTime));
    return this.skips.reduce(
      (sum, { at, seconds }) => (at <= time ? sum + seconds * 1000 : sum),
      time,
    );
  }

  get isProtected() {
    return this.protections.at(-1)?.to === Infinity;
  }

  promise(askedAt, ttl) {
    this.lease = { from: this.clock(askedAt), to: this.clock(askedAt) + ttl * 1000, ttl };
  }
}

it(
  'deletes nothing early, unwarned or protected, and calls nothing deleted that exists',
  { timeout: 480_000 },
  async ({ onTestFinished }) => {
    const rig = await startRig(portal.api, onTestFinished);
    const { api } = portal;
    const models: Model[] = [];
    const refused = ({ problem }) => void expect(problem.status).toBe(409);
    const row = async ({ id }) =>
      (
        await portal.sql(`SELECT "expiresAt", "leaseDueAt" FROM "Environment" WHERE id = '${id}'`)
      )[0];

    async function pass(model, seconds) {
      if (seconds > 0) model.skips.push({ at: await skip(portal, model.id, seconds), seconds });
    }

    const ACTIONS = {
      async extend(model, params, ttl) {
        const askedAt = Date.now();
        if (await api.putLease({ params, body: { ttl: `${ttl}s` } }).catch(refused))
          model.promise(askedAt, ttl);
      },
      async protect(model, params) {
        const answer = await api
          .putProtection({ params, body: { protected: true } })
          .catch(refused);
        if (answer && !model.isProtected)
          model.protections.push({ from: Date.now(), to: Infinity });
      },
      async unprotect(model, params) {
        if (model.isProtected) model.protections.at(-1).to = Date.now();
        await api.putProtection({ params, body: { protected: false } });
      },
      async tearDown(model, params) {
        const answer = await api.deleteEnvironment({ params }).catch(refused);
        expect(Boolean(answer)).toBe(!model.isProtected);
        model.askedToGo ||= Boolean(answer);
      },
      reachNext: async (model) => pass(model, ((await row(model)).leaseDueAt - Date.now()) / 1000),
      reachDeadline: async (model) =>
        pass(model, ((await row(model)).expiresAt - Date.now()) / 1000 - 0.3),
      outage: (model, _params, ttl) => pass(model, 2 * ttl),
    };

    async function observe({ id }) {
      const environment = await rig.get(id);
      if (environment.status === 'deleted') {
        const { Stacks } = await rig.aws.describeStacks();
        expect(Stacks.filter(({ Tags }) => Tags.some(({ Value }) => Value === id))).toEqual([]);
      }
      return environment;
    }

    const slots: Model[] = [];
    async function take(slot, { action, ttl, pauseMs }) {
      const model = slots[slot];
      if (!model || /^delet/.test((await observe(model)).status)) {
        const askedAt = Date.now();
        slots[slot] = new Model(
          (await rig.launch({}, `model-${slot}-${models.length}`, { ttl: `${ttl}s` })).id,
        );
        slots[slot].promise(askedAt, ttl);
        models.push(slots[slot]);
      } else await ACTIONS[action](model, { ref: model.id }, ttl);
      await sleep(pauseMs);
    }

    const steps = fc.sample(step, {
      seed: SEED,
      numRuns: ROUNDS * SLOTS * STEPS_PER_SLOT,
      unbiased: true,
    });
    for (let round = 0; round < ROUNDS; round++) {
      const plans = Array.from({ length: SLOTS }, () => steps.splice(0, STEPS_PER_SLOT));
      await Promise.all(
        plans.map(async (plan, slot) => {
          for (const each of plan) await take(slot, each);
        }),
      );
      // It dies with a teardown, a launch and an expiry at whatever point they have reached.
      await Promise.all([
        take(0, { action: 'tearDown', ttl: 240, pauseMs: round * 80 }),
        take(SLOTS + round, { action: 'outage', ttl: 7200, pauseMs: 0 }),
        take(1, { action: 'reachDeadline', ttl: 240, pauseMs: 0 }),
      ]);
      await crashAndResume(portal);
    }

    for (const model of models) {
      await ACTIONS.unprotect(model, { ref: model.id });
      await until(
        async () => {
          await ACTIONS.reachNext(model);
          return /^delet/.test((await observe(model)).status);
        },
        Boolean,
        400,
      );
    }

    let expired = 0;
    for (const model of models) {
      const { job, stacks } = await until(
        () => observe(model),
        ({ status }) => status === 'deleted',
      );
      const deletions = rig.proxy
        .callsTo('DeleteStack')
        .filter(({ params }) => params.StackName === stacks[0].stackId);
      for (const at of [
        Date.parse(job.createdAt),
        ...deletions.map((call) => performance.timeOrigin + call.at),
      ])
        expect(model.protections.filter(({ from, to }) => from < at && at < to)).toEqual([]);
      if (job.trigger === 'request') {
        expect(model.askedToGo).toBe(true);
        continue;
      }
      expired++;
      const { from, to, ttl } = model.lease;
      const startedAt = model.clock(job.createdAt);
      expect(startedAt).toBeGreaterThanOrEqual(to);
      const warnings = (await noticesOf(api, model.id, 'expiring')).map(({ createdAt }) =>
        model.clock(createdAt),
      );
      const fair = warnings.filter(
        (at) => at >= from && startedAt - at >= LEAST_WARNING[ttl] * 1000,
      );
      expect(LEAST_WARNING[ttl] === 0 || fair.length > 0, `${model.id} went unwarned`).toBe(true);
    }
    // The run must have met what it is about.
    expect(expired).toBeGreaterThan(4);
    expect(models.filter(({ askedToGo }) => askedToGo).length).toBeGreaterThan(1);
    expect(models.flatMap(({ protections }) => protections).length).toBeGreaterThan(1);
  },
);
