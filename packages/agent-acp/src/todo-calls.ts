import type { RequestPermissionRequest } from "@agentclientprotocol/sdk";
import type { PlanStep } from "@underway/core";
import { z } from "zod";
import { listOf } from "./lenient.ts";
import { stepSchema, type ToolUpdate } from "./updates.ts";

/** The title of the to-do tool, by the name that its agent gives in `initialize`. */
const TITLES = new Map([
  ["OpenCode", /^todowrite$/],
  ["gemini-cli", /^(Set \d+ todo\(s\)|Cleared todo list)$/],
]);
/** Gemini CLI offers these only for a tool of an MCP server, whose title the model can choose. */
const MCP_OPTION = /^proceed_always_(server|tool)$/;

const none = z.tuple([]).nullish();
/** A call that has a list of to-dos or no input at all, and names no file and no server. */
const onlyTodosSchema = z.object({
  kind: z.literal(["other", "think"]).nullish(),
  name: z.literal(["todowrite", "write_todos"]).nullish(),
  rawInput: z.strictObject({ todos: z.array(z.unknown()).optional() }).nullish(),
  locations: none,
  _meta: z.strictObject({}).nullish(),
});
const todosSchema = z.object({ todos: listOf(stepSchema) });

/** Recognises the calls by which some agents keep their plan, in place of sending `plan`. */
export class TodoCalls {
  readonly #title: RegExp | undefined;
  readonly #onPlan: (steps: PlanStep[]) => void;
  /** Whether each call so far is one. A call that has once looked like anything else never is. */
  readonly #isTodo = new Map<string, boolean>();
  readonly #withInput = new Set<string>();

  constructor(agentName: string, onPlan: (steps: PlanStep[]) => void) {
    this.#title = TITLES.get(agentName);
    this.#onPlan = onPlan;
  }

  /** Shows an update as the plan, and says whether it has thereby dealt with it. */
  take(update: ToolUpdate): boolean {
    if (!this.#recognise(update)) return false;
    if (update.rawInput !== undefined) this.#withInput.add(update.toolCallId);
    // Gemini CLI does not send the items, so its call is all that there is to show.
    if (!this.#withInput.has(update.toolCallId)) return false;
    const todos = todosSchema.safeParse(update.rawInput).data?.todos;
    if (todos) this.#onPlan(todos);
    return true;
  }

  /** Whether the request is for nothing but a change of the to-do list. */
  isHarmless({ toolCall, options }: RequestPermissionRequest): boolean {
    return (
      this.#recognise(toolCall) &&
      this.#hasTitle(toolCall) &&
      none.safeParse(toolCall.content).success &&
      !options.some(({ optionId }) => MCP_OPTION.test(optionId))
    );
  }

  #recognise(call: { toolCallId: string; title?: string | null }): boolean {
    const wasTodo = this.#isTodo.get(call.toolCallId) ?? this.#hasTitle(call);
    const isTodo = wasTodo && onlyTodosSchema.safeParse(call).success;
    this.#isTodo.set(call.toolCallId, isTodo);
    return isTodo;
  }

  #hasTitle({ title }: { title?: string | null }): boolean {
    return this.#title?.test(title ?? "") === true;
  }
}
