import type { AgentContext, AgentEvent, EventOf } from "@underway/core";

type Tokens = Pick<EventOf<"usage">, "inputTokens" | "outputTokens">;

/** Agents whose answer to a prompt has the tokens of the turn's last model call only. */
const COUNTS_LAST_STEP = new Set(["OpenCode"]);

/** Reports a turn's tokens and cost: the whole turn's, or none. */
export class Usage {
  readonly #state: AgentContext["state"];
  readonly #emit: (event: AgentEvent) => void;
  readonly #countsLastStep: boolean;
  #trustsTotal = true;
  #startIsUnknown = false;

  constructor(agentName: string, state: AgentContext["state"], emit: (event: AgentEvent) => void) {
    this.#countsLastStep = COUNTS_LAST_STEP.has(agentName);
    this.#state = state;
    this.#emit = emit;
  }

  /** After a tool call, the model is called again. */
  noteToolCall(): void {
    if (this.#countsLastStep) this.#trustsTotal = false;
  }

  addStep(tokens: Tokens): void {
    this.#trustsTotal = false;
    this.#emit({ type: "usage", ...tokens });
  }

  /** Takes the tokens in the answer to the prompt. */
  finish(total: Tokens | undefined): void {
    if (total && this.#trustsTotal) this.#emit({ type: "usage", ...total });
  }

  /** The agent reports its session's total, which a restart may have reset. */
  charge(total: number): void {
    const { acpCostUsd: before = 0 } = this.#state;
    // With an unknown start, no figure of this turn can be right. The next turn's can.
    this.#startIsUnknown ||= typeof before !== "number";
    this.#state.acpCostUsd = total;
    if (this.#startIsUnknown) return;
    this.#emit({ type: "usage", costUsd: total < Number(before) ? total : total - Number(before) });
  }
}
