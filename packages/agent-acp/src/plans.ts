import type { AgentEvent, PlanStep } from "@underway/core";
import type { PlanContent } from "./updates.ts";

/** The plans of one turn. Lists are shown as one checklist, and a document as part of the answer. */
export class Plans {
  readonly #emit: (event: AgentEvent) => void;
  readonly #lists = new Map<string, readonly PlanStep[]>();
  readonly #documents = new Set<string>();

  constructor(emit: (event: AgentEvent) => void) {
    this.#emit = emit;
  }

  /** Replaces the plan that has no id. */
  setSteps(entries: PlanStep[]): void {
    this.set({ type: "items", planId: "", entries });
  }

  set(plan: PlanContent): void {
    const { planId } = plan;
    if (plan.type === "items") {
      this.#removeDocument(planId);
      this.#lists.set(planId, plan.entries);
      this.#showLists();
    } else {
      if (this.#lists.delete(planId)) this.#showLists();
      this.#documents.add(planId);
      this.#showDocument(planId, plan.content);
    }
  }

  remove(planId: string): void {
    this.#removeDocument(planId);
    if (this.#lists.delete(planId)) this.#showLists();
  }

  #removeDocument(planId: string): void {
    if (this.#documents.delete(planId)) this.#showDocument(planId, "");
  }

  #showDocument(planId: string, text: string): void {
    this.#emit({ type: "text_replace", text, segment: `plan-${planId}` });
  }

  #showLists(): void {
    this.#emit({ type: "plan_update", steps: [...this.#lists.values()].flat() });
  }
}
