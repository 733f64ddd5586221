/** What has followed the denials of one run, and the words that came with them. */
export class Denials {
  /** `last` until the agent says or begins something after a denial. */
  #denial: "none" | "last" | "earlier" = "none";
  readonly #unheard: string[] = [];

  /** Whether somebody's words have yet to reach the agent. */
  get hasFeedback(): boolean {
    return this.#unheard.length > 0;
  }

  add(): void {
    this.#denial = "last";
  }

  addFeedback(action: string, feedback: string): void {
    this.#unheard.push(`The user denied ${JSON.stringify(action)}, and wrote:\n${feedback}`);
  }

  /** Notes that the agent has said or begun something. */
  goOn(): void {
    if (this.#denial === "last") this.#denial = "earlier";
  }

  /** The words as a prompt, since a rejection has no field for them. That prompt starts afresh. */
  takeFeedback(): string | undefined {
    if (!this.hasFeedback) return undefined;
    this.#denial = "none";
    return this.#unheard.splice(0).join("\n\n");
  }

  /** After a denial Codex cancels its turn, and OpenCode ends it without a word. */
  endedTurn(stopReason: string): boolean {
    if (stopReason === "cancelled") return this.#denial !== "none";
    return stopReason === "end_turn" && this.#denial === "last";
  }
}
