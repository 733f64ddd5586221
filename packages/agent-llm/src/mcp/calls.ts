import { AsyncLocalStorage } from "node:async_hooks";
import {
  type CallToolResult,
  type Client,
  type ElicitResult,
  type InputRequiredResult,
  isInputRequiredResult,
  type Progress,
  StreamableHTTPClientTransport,
  UrlElicitationRequiredError,
} from "@modelcontextprotocol/client";
import type { Logger } from "@underway/core";
import { type Ask, elicit } from "./elicitation.ts";
import { CALL_SILENCE_MS, CALL_TIMEOUT_MS, MAX_INPUT_ROUNDS } from "./limits.ts";

export interface Call {
  readonly name: string;
  readonly input: Record<string, unknown>;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
  /** The same function for every call of one run. */
  readonly ask: Ask;
}

interface OpenCall extends Call {
  /** Ends the call when the server has been silent for too long. */
  readonly silence: NodeJS.Timeout;
  openQuestions: number;
}

/** Over HTTP, the call whose response is being read. */
const streamOwner = new AsyncLocalStorage<OpenCall>();

/** The calls under way on one server, which all conversations share, and the questions they raise. */
export class Calls {
  readonly #server: string;
  readonly #logger: Logger;
  readonly #open = new Set<OpenCall>();

  constructor(server: string, logger: Logger) {
    this.#server = server;
    this.#logger = logger;
  }

  async make(client: Client, call: Call): Promise<CallToolResult> {
    const silent = new AbortController();
    const silence = setTimeout(() => {
      if (open.openQuestions > 0) return;
      silent.abort(new Error(`it was silent for ${CALL_SILENCE_MS / 60_000} minutes`));
    }, CALL_SILENCE_MS);
    const signal = AbortSignal.any([call.signal, silent.signal]);
    const open: OpenCall = { ...call, signal, silence, openQuestions: 0 };
    this.#open.add(open);
    try {
      return await this.#converse(client, open);
    } catch (error) {
      // The client reports an abort as a timeout.
      signal.throwIfAborted();
      if (error instanceof UrlElicitationRequiredError) return await this.#sendTo(error, open);
      throw error;
    } finally {
      clearTimeout(silence);
      this.#open.delete(open);
    }
  }

  /**
   * Answers a server older than 2026-07-28, whose request names no call. If it could be for either
   * of two runs it is cancelled, so that nobody sees a question meant for another chat.
   */
  async answer(params: unknown, withdrawn: AbortSignal): Promise<ElicitResult> {
    const owner = streamOwner.getStore();
    const calls = [...this.#open].filter((call) => owner === undefined || call === owner);
    if (new Set(calls.map(({ ask }) => ask)).size === 1) return this.#ask(calls, params, withdrawn);
    this.#logger.warn(
      { server: this.#server, calls: calls.length },
      "An MCP server's question was cancelled, since it could not be matched to one run",
    );
    return { action: "cancel" };
  }

  /** Since 2026-07-28 a server asks in its result, and goes on when the call returns with answers. */
  async #converse(client: Client, call: OpenCall): Promise<CallToolResult> {
    let answers = {};
    for (let round = 0; round <= MAX_INPUT_ROUNDS; round++) {
      const result: CallToolResult | InputRequiredResult = await send(client, call, answers);
      if (!isInputRequiredResult(result)) return result;
      const responses: [string, ElicitResult][] = [];
      for (const [key, { method, params }] of Object.entries(result.inputRequests ?? {})) {
        if (method !== "elicitation/create")
          throw new Error(`it needs ${method}, which is not offered`);
        responses.push([key, await this.#ask([call], params, call.signal)]);
      }
      const inputResponses = responses.length > 0 ? Object.fromEntries(responses) : undefined;
      answers = { inputResponses, requestState: result.requestState };
    }
    throw new Error(`it asked for input more than ${MAX_INPUT_ROUNDS} times in one call`);
  }

  /** The server refuses the call until the person has been to a web page, such as to sign in. */
  async #sendTo(error: UrlElicitationRequiredError, call: OpenCall): Promise<CallToolResult> {
    let text =
      "The person was sent to a web page that this tool needs. Call it again once they are done.";
    for (const params of error.elicitations) {
      if ((await this.#ask([call], params, call.signal)).action === "accept") continue;
      text = "This tool needs the person to visit a web page, and they did not agree to.";
      break;
    }
    return { isError: true, content: [{ type: "text", text }] };
  }

  /** Time that a person takes to answer is not the server's silence. */
  async #ask(calls: OpenCall[], params: unknown, withdrawn: AbortSignal): Promise<ElicitResult> {
    for (const call of calls) call.openQuestions += 1;
    const reply = await elicit(this.#server, params, async (question) =>
      withdrawn.aborted ? undefined : calls.find((call) => this.#open.has(call))?.ask(question),
    );
    for (const call of calls) {
      call.openQuestions -= 1;
      if (this.#open.has(call)) call.silence.refresh();
    }
    return reply;
  }
}

function send(client: Client, call: OpenCall, answers: object): Promise<CallToolResult> {
  const { name, input, signal, silence, onProgress } = call;
  const onprogress = (progress: Progress): void => {
    silence.refresh();
    onProgress(progress);
  };
  const request = (): Promise<CallToolResult> =>
    client.callTool(
      { name, arguments: input, ...answers },
      { signal, onprogress, timeout: CALL_TIMEOUT_MS, allowInputRequired: true },
    );
  const hasOwnStream = client.transport instanceof StreamableHTTPClientTransport;
  return hasOwnStream ? streamOwner.run(call, request) : request();
}
