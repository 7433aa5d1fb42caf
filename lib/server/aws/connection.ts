import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { MINUTE_MS } from '@/lib/domain/duration';
import { callCounter } from './count-calls';
import { explainRejected } from './credentials';
import { AwsFailure, toFailure } from './failure';
import { isBuiltIn, type Route } from './route';
import { openSession, type ClientConfig } from './session';

const RENEW_EARLY_MS = 5 * MINUTE_MS;
const SHORTEST_SESSION_MS = 30_000;

export interface Clients {
  cloudFormation: CloudFormationClient;
  config: ClientConfig;
  callerArn: string;
}

type Lease = Clients & { renewAt: number };

/** Runs calls with credentials that are known to be of the pinned account, and renews them. */
export class Connection {
  private current: Promise<Lease> | undefined;

  constructor(
    private readonly target: Route & { accountId: string },
    private readonly findRoute: () => Promise<Route>,
    private readonly sessionName: string,
  ) {}

  /** The next call gets its credentials anew. */
  drop(): void {
    this.current = undefined;
  }

  async call<T>(send: (clients: Clients) => Promise<T>): Promise<T> {
    try {
      return await this.attempt(send);
    } catch (error) {
      if (!wasRejected(error)) throw error;
    }
    // AWS did nothing with the rejected request, so fresh credentials may send it again.
    return this.attempt(send).catch(async (error: unknown) => {
      throw wasRejected(error) ? await explainRejected(this.target, error) : error;
    });
  }

  private async attempt<T>(send: (clients: Clients) => Promise<T>): Promise<T> {
    const opening = (this.current ??= this.open());
    const forget = () => {
      if (this.current === opening) this.current = undefined;
    };
    const lease = await opening.catch((error: unknown) => {
      forget();
      throw error;
    });
    if (Date.now() > lease.renewAt) {
      forget();
      return this.attempt(send);
    }
    return send(lease).catch((error: unknown) => {
      const failure = toFailure(error);
      // The built-in simulator may have moved to another process, so its route is found anew.
      const mayHaveMoved = failure.kind === 'unreachable' && isBuiltIn(this.target);
      if (failure.kind === 'credentials' || mayHaveMoved) forget();
      throw failure;
    });
  }

  private async open(): Promise<Lease> {
    const session = await openSession(await this.findRoute(), this.sessionName);
    const { accountId, callerArn } = session;
    const config = { ...session.config, logger: callCounter };
    if (accountId !== this.target.accountId) {
      const message = `The target's credentials now belong to account ${accountId}, so restore those of account ${this.target.accountId}.`;
      throw new AwsFailure('credentials', message);
    }
    const expiresAt = config.credentials.expiration?.getTime() ?? Infinity;
    return {
      config,
      callerArn,
      cloudFormation: new CloudFormationClient(config),
      renewAt: Math.max(expiresAt - RENEW_EARLY_MS, Date.now() + SHORTEST_SESSION_MS),
    };
  }
}

function wasRejected(error: unknown): error is AwsFailure {
  return error instanceof AwsFailure && error.kind === 'credentials' && !!error.details.awsCode;
}
