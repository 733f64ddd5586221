import { RequestError } from "@agentclientprotocol/sdk";
import { AgentError, type Failure, type FailureKind } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { z } from "zod";
import { optional } from "./lenient.ts";

const KIND_BY_CODE: Readonly<Record<number, FailureKind>> = {
  [RequestError.authRequired().code]: "auth",
  [RequestError.parseError().code]: "protocol",
  [RequestError.invalidRequest().code]: "protocol",
  [RequestError.methodNotFound("").code]: "protocol",
};

/** Where an agent puts the cause, such as its model server's words. */
const errorDataSchema = z.object({ details: optional(z.string()), message: optional(z.string()) });

/** The SDK hands over what an agent sent unchecked. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, what: string): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const fault = z.prettifyError(parsed.error);
  throw new AgentError("protocol", `The agent's ${what} is not valid: ${fault}`);
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof RequestError)) return toFailure(error);
  const data = errorDataSchema.safeParse(error.data).data;
  const details = data?.details ?? data?.message;
  return {
    kind: KIND_BY_CODE[error.code] ?? "provider",
    message: details === undefined ? error.message : `${error.message}: ${details}`,
  };
}
