import type { Address, Transport } from "@underway/delivery";
import type { Call as TransportCall } from "@underway/delivery/channel";
import type { Call, Simulator } from "@underway/simulator";

/** The key in an address's `extra` that names the run shown there. */
const RUN_KEY = "playgroundRun";

/**
 * Knows which of a simulator's API calls were made for which run. An API call names no run, so the
 * transport's methods take turns, and whatever the simulator gets during a turn belongs to it.
 */
export class CallLog {
  readonly #simulator: Simulator;
  readonly #byRun = new Map<string, Call[]>();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(simulator: Simulator) {
    this.#simulator = simulator;
  }

  /** The address at which to show a run, so that its calls are counted. */
  addressFor(runId: string, address: Address): Address {
    this.#byRun.set(runId, []);
    return { ...address, extra: { ...address.extra, [RUN_KEY]: runId } };
  }

  callsOf(runId: string): readonly Call[] {
    return this.#byRun.get(runId) ?? [];
  }

  /** The same transport, with its calls logged. */
  watch(transport: Transport): Transport {
    return this.#watched(transport);
  }

  #watched<Target extends object>(target: Target): Target {
    return new Proxy(target, {
      get: (_, key) => {
        const member: unknown = Reflect.get(target, key);
        if (typeof member === "object" && member !== null) return this.#watched(member);
        if (typeof member !== "function") return member;
        return (...args: unknown[]): unknown => {
          const invoke = (): unknown => Reflect.apply(member, target, args);
          const call = args.at(-1);
          return isTransportCall(call) ? this.#inTurn(call, invoke) : invoke();
        };
      },
    });
  }

  #inTurn({ address }: TransportCall, invoke: () => unknown): Promise<unknown> {
    const turn = this.#turn.then(async () => {
      const first = this.#simulator.calls.length;
      try {
        return await invoke();
      } finally {
        const own = this.#byRun.get(address.extra?.[RUN_KEY] ?? "");
        own?.push(...this.#simulator.calls.slice(first));
      }
    });
    this.#turn = turn.catch(() => {});
    return turn;
  }
}

/** Each method of a transport that reaches the platform takes one as its last argument. */
function isTransportCall(value: unknown): value is TransportCall {
  return typeof value === "object" && value !== null && "address" in value && "report" in value;
}
