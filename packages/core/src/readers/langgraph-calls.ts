import type { ConfirmRequest } from "../agent.ts";
import type { AgentEvent } from "../events.ts";
import { AgentError } from "../failure.ts";
import { type Call, type CallEnding, CallTracker } from "./calls.ts";

export interface GraphCall extends Call {
  readonly agentId: string | undefined;
  /** `ended` has its result in hand, and `saved` has it in the graph's state. */
  phase: "proposed" | "waiting" | "running" | "ended" | "saved";
  isApproved?: boolean;
}

/** Follows each tool call of a graph and its sub-agents, from the model's wish to the saved result. */
export class GraphCalls {
  readonly #trackers = new Map<string | undefined, CallTracker>();
  readonly #calls = new Map<string, GraphCall>();

  /** Nothing is shown yet, since an update may also hold the messages of earlier runs. */
  propose(call: Call, agentId: string | undefined): void {
    const known = this.#calls.get(keyOf(call.toolCallId, agentId));
    if (!known || known.phase === "saved") this.#add(call, agentId);
  }

  /** A node that is resumed starts its calls again. */
  *start(call: Call, agentId: string | undefined): Generator<AgentEvent> {
    const known = this.#calls.get(keyOf(call.toolCallId, agentId)) ?? this.#add(call, agentId);
    known.phase = "running";
    yield* this.#tracker(agentId).run(call);
  }

  *update(call: Call, agentId: string | undefined, output: unknown): Generator<AgentEvent> {
    yield* this.#tracker(agentId).update(call, output);
  }

  /** A tool's end and its message both come here, and a call that was refused has only the message. */
  *end(id: string, agentId: string | undefined, ending: CallEnding): Generator<AgentEvent> {
    const call = this.#calls.get(keyOf(id, agentId));
    if (!call || call.phase === "ended" || call.phase === "saved") return;
    call.phase = "ended";
    yield* this.#tracker(agentId).end(call, ending);
  }

  save(id: string, agentId: string | undefined): void {
    const call = this.#calls.get(keyOf(id, agentId));
    if (call?.phase === "ended" || call?.phase === "proposed") call.phase = "saved";
  }

  /** The first call like this that nobody has been asked about. */
  findProposed(toolName: string, args: unknown, id?: string): GraphCall | undefined {
    return this.#inPhase("proposed").find(
      (call) =>
        call.toolName === toolName &&
        call.toolCallId === (id ?? call.toolCallId) &&
        JSON.stringify(call.input) === JSON.stringify(args),
    );
  }

  /** Shows a call that waits for approval. */
  *hold(call: GraphCall): Generator<AgentEvent, ConfirmRequest> {
    call.phase = "waiting";
    yield* this.#tracker(call.agentId).announce(call);
    return this.#tracker(call.agentId).approvalOf(call);
  }

  running(): GraphCall[] {
    return this.#inPhase("running");
  }

  idOf(call: GraphCall): string | undefined {
    return this.#tracker(call.agentId).idOf(call);
  }

  /**
   * LangGraph resumes a node from its start, with the answers that it was given before. So a call
   * would run again if it has ended unsaved, or was left running when another call interrupted.
   */
  assertNoneWouldRepeat(interruptCount: number): void {
    const running = this.running();
    const mayBeLeft = running.filter(
      ({ agentId }) => running.filter((it) => it.agentId === agentId).length > interruptCount,
    );
    const call = [...this.#inPhase("ended"), ...mayBeLeft].find(({ isApproved }) => isApproved);
    if (!call) return;
    throw new AgentError(
      "protocol",
      `The graph was not resumed, since it would run ${call.toolName} again: its node was interrupted after the call. Use humanInTheLoopMiddleware, or Send each call to a task of its own.`,
    );
  }

  #add(call: Call, agentId: string | undefined): GraphCall {
    const added: GraphCall = { ...call, agentId, phase: "proposed" };
    this.#calls.set(keyOf(call.toolCallId, agentId), added);
    return added;
  }

  #inPhase(phase: GraphCall["phase"]): GraphCall[] {
    return [...this.#calls.values()].filter((call) => call.phase === phase);
  }

  #tracker(agentId: string | undefined): CallTracker {
    const tracker = this.#trackers.get(agentId) ?? new CallTracker(agentId);
    this.#trackers.set(agentId, tracker);
    return tracker;
  }
}

function keyOf(id: string, agentId = ""): string {
  return `${agentId}/${id}`;
}
