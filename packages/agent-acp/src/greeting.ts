import { type ClientCapabilities, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";
import { z } from "zod";
import { listOf, optional } from "./lenient.ts";

export const CLIENT_CAPABILITIES: ClientCapabilities = {
  elicitation: { form: {}, url: {} },
  plan: {},
  session: { notices: {}, configOptions: { boolean: {} } },
  subagents: {},
};

const flag = optional(z.boolean());
const offered = optional(z.object({}));

const authMethodSchema = z.object({
  id: z.string(),
  type: optional(z.string()),
  description: optional(z.string()),
  /** From a draft of the protocol, which Zed's adapter for Codex follows. */
  vars: optional(listOf(z.object({ name: z.string(), optional: flag }))),
  _meta: optional(z.object({ "api-key": z.object({ provider: z.string() }) })),
});
export type AuthMethod = z.infer<typeof authMethodSchema>;

/** An agent's answer to `initialize`. */
export const greetingSchema = z.object({
  protocolVersion: z.literal(PROTOCOL_VERSION),
  agentInfo: optional(z.object({ name: z.string() })),
  authMethods: optional(listOf(authMethodSchema)),
  agentCapabilities: optional(
    z.object({
      loadSession: flag,
      promptCapabilities: optional(z.object({ image: flag, audio: flag, embeddedContext: flag })),
      sessionCapabilities: optional(z.object({ list: offered, resume: offered })),
    }),
  ),
});
export type Greeting = z.infer<typeof greetingSchema>;
