import { LitmillError } from "../../../document/errors.js";

/**
 * `passing`: the same request may work later. `refused`: it never will, but others may.
 * `fatal`: the service will answer none of this run's requests.
 */
export type Outlook = "passing" | "refused" | "fatal";

/** Has no `cause`, since what a request throws may hold the API key. */
export class ServiceError extends LitmillError {
  readonly outlook: Outlook;
  /** The HTTP status, if that was the fault. */
  readonly status?: number;

  constructor(reason: string, outlook: Outlook = "passing", status?: number) {
    super("SERVICE_FAILED", reason);
    this.outlook = outlook;
    this.status = status;
  }
}

/** For `catch`: turns a service's failure into a value, and lets aborts, write errors and bugs pass. */
export function asServiceError(error: unknown): ServiceError {
  if (error instanceof ServiceError) return error;
  throw error;
}
