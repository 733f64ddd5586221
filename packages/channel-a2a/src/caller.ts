import type { ServerResponse } from "node:http";
import { RequestMalformedError } from "@a2a-js/sdk/errors";
import type { ServerCallContext, User } from "@a2a-js/sdk/server";
import { EXTENSION } from "./extension.ts";

/** Whoever passes the guard is this one user, who asks and approves. */
export const USER = { id: "a2a", name: "the A2A client" };

/** The sender of one request. The SDK never says that a client has left, so this does. */
export class Caller implements User {
  readonly isAuthenticated = true;
  readonly userName = USER.id;
  readonly #left = new AbortController();

  constructor(response: ServerResponse | undefined) {
    response?.once("close", () => this.#left.abort());
  }

  get signal(): AbortSignal {
    return this.#left.signal;
  }
}

/** How one request wants a task shown. */
export interface Audience {
  /** It has activated the extension. */
  readonly extended: boolean;
  readonly historyLength?: number;
  /** Aborted when the client has left. */
  readonly signal?: AbortSignal;
}

/** Also confirms the extension to a client that asks for it. */
export function audienceOf(context: ServerCallContext, historyLength?: number): Audience {
  if (historyLength !== undefined && !(Number.isInteger(historyLength) && historyLength >= 0)) {
    throw new RequestMalformedError("The historyLength must be a whole number, 0 or more.");
  }
  const extended = context.requestedExtensions?.includes(EXTENSION) ?? false;
  if (extended) context.addActivatedExtension(EXTENSION);
  const signal = context.user instanceof Caller ? context.user.signal : undefined;
  return { extended, historyLength, signal };
}
