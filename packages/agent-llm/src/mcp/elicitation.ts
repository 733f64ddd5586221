import type { ElicitResult } from "@modelcontextprotocol/client";
import type { AgentContext } from "@underway/core";
import { askForm, askToVisit } from "@underway/core/internal";
import { z } from "zod";

export type Ask = AgentContext["ask"];

const valueSchema = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);
const fieldSchema = z.looseObject({ default: valueSchema.optional().catch(undefined) });
const requestSchema = z.union([
  z.object({ mode: z.literal("url"), message: z.string(), url: z.string() }),
  z.object({
    mode: z.literal("form").optional(),
    message: z.string(),
    requestedSchema: z.looseObject({ properties: z.record(z.string(), fieldSchema).default({}) }),
  }),
]);

/** Puts a server's request to a person, under the server's name. A skipped field takes its default. */
export async function elicit(server: string, params: unknown, ask: Ask): Promise<ElicitResult> {
  const request = requestSchema.safeParse(params).data;
  if (!request) return { action: "decline" };
  const message = `${server}: ${request.message}`;
  if (request.mode === "url") return askToVisit(message, request.url, ask);

  const reply = await askForm(message, request.requestedSchema, ask);
  if (reply.action !== "accept") return reply;
  const defaults = Object.entries(request.requestedSchema.properties).flatMap(([name, field]) =>
    field.default === undefined ? [] : [[name, field.default] as const],
  );
  return { action: "accept", content: { ...Object.fromEntries(defaults), ...reply.content } };
}
