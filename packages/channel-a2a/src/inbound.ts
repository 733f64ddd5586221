import { type Message, Role } from "@a2a-js/sdk";
import { ContentTypeNotSupportedError, RequestMalformedError } from "@a2a-js/sdk/errors";
import { MAX_CONTEXT_ID_CHARS } from "./limits.ts";

export function checked(message: Message | undefined): Message {
  if (!message?.messageId) throw new RequestMalformedError("A message needs a messageId.");
  if (message.role !== Role.ROLE_USER && message.role !== Role.ROLE_AGENT) {
    throw new RequestMalformedError('A message needs a role: "ROLE_USER", or "user" in 0.3.');
  }
  if (message.contextId.length > MAX_CONTEXT_ID_CHARS) {
    throw new RequestMalformedError(`A contextId has at most ${MAX_CONTEXT_ID_CHARS} characters.`);
  }
  return message;
}

/** What a message says, with data as JSON. A file is refused, rather than lost without a word. */
export function textOf({ parts }: Message): string {
  const text = parts
    .map(({ content }) => {
      if (content?.$case === "text") return content.value;
      if (content?.$case === "data") return JSON.stringify(content.value);
      throw new ContentTypeNotSupportedError("Only text and data parts are accepted.");
    })
    .join("\n");
  if (text.trim() === "") throw new RequestMalformedError("The message has no text.");
  return text;
}
