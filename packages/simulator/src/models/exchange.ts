// What passes between an agent and a model, whichever API carries it.
import type { IncomingHttpHeaders } from "node:http";

export type Fields = Readonly<Record<string, unknown>>;

export interface ToolCall {
  readonly name: string;
  /** A string is sent as it is: broken JSON, or the text for a tool that takes no JSON. */
  readonly args: object | string;
  /** By default a new one, in the service's own form. */
  readonly id?: string;
}

/** One message of a request. Each tool result is a turn of its own. */
export interface Turn {
  readonly role: "user" | "assistant" | "tool";
  readonly text: string;
  /** The media type of each file. */
  readonly files?: readonly string[];
  readonly calls?: readonly Required<ToolCall>[];
  /** The call that a tool's turn answers. */
  readonly callId?: string;
  /** The reasoning that was sent back, if it came in the service's own form. */
  readonly reasoning?: string;
  /** Likewise, its signature or encrypted form. */
  readonly signature?: string;
}

/** What an API's reader finds in a request's body. */
export interface Contents {
  readonly model: string;
  readonly system: string;
  readonly turns: readonly Turn[];
  readonly tools: readonly { readonly name: string; readonly schema?: unknown }[];
  /** Whether the request forbids tool calls, and the server heeds that. */
  readonly forbidsTools: boolean;
  readonly maxOutputTokens?: number;
}

export interface ModelPrompt extends Contents {
  /** All the text of the user's turns. */
  readonly userText: string;
  /** The result of each tool call so far, oldest first. */
  readonly toolResults: readonly string[];
  readonly body: Fields;
  readonly headers: IncomingHttpHeaders;
}

/** One delta of a stream: text, or reasoning. */
export type Piece = string | { readonly reasoning: string };

export interface ModelError {
  readonly status: number;
  readonly message: string;
  /** The service's name for it, such as `overloaded_error`. */
  readonly code?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** What a script has the model do. */
export interface ModelReply {
  readonly reasoning?: string;
  /** A list is sent one delta at a time. */
  readonly text?: string | readonly Piece[];
  readonly calls?: readonly ToolCall[];
  /** `stop` and `length` are put in the API's own words, and anything else is sent as it is. */
  readonly finish?: string;
  /** Sends the content, and then keeps the response open until the agent hangs up. */
  readonly hangs?: boolean;
  /** Sends the content, and then closes the connection. */
  readonly isCut?: boolean;
  /** An HTTP error in place of the reply. With `text`, even an empty one, it follows in the stream. */
  readonly error?: ModelError;
}

/** A reply as the server sends it, and remembers it. */
export interface Step {
  readonly prompt: ModelPrompt;
  readonly pieces: readonly Piece[];
  readonly reasoning: string;
  readonly calls: readonly Required<ToolCall>[];
  readonly finish: string | undefined;
  readonly signature: string;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** The wire format of one streaming API. */
export interface ModelApi {
  /** What follows the base URL. */
  readonly path: RegExp;
  read(body: unknown, path: string): Contents;
  /** The server-sent events of a step: those that carry it, and those that end the response. */
  write(step: Step): { content: string[]; ending: string[] };
  errorBody(error: ModelError): unknown;
  errorEvent(error: ModelError): string;
}
