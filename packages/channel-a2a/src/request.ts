import { A2A_VERSION_HEADER } from "@a2a-js/sdk";
import { A2A_ERROR_CODE } from "@a2a-js/sdk/errors";
import type { RequestHandler } from "express";
import { z } from "zod";

const CONTENTS = ["text", "raw", "url", "data", "file"];

const idSchema = z.union([z.string(), z.int()]).nullish();
const envelopeSchema = z.object({
  jsonrpc: z.literal("2.0"),
  id: idSchema,
  method: z.string().min(1),
});

const text = z.string().nullish();
const flag = z.boolean().nullish();
const partSchema = z
  .looseObject({ text })
  .refine(
    (part) => CONTENTS.filter((key) => (part[key] ?? undefined) !== undefined).length === 1,
    "A part holds exactly one of text, data or a file",
  );
/** The fields that are read here, in either version. Others are ignored, as the protocol says. */
const paramsSchema = z.object({
  id: text,
  contextId: text,
  pageToken: text,
  includeArtifacts: flag,
  configuration: z.object({ returnImmediately: flag, blocking: flag }).nullish(),
  message: z
    .object({
      messageId: text,
      contextId: text,
      taskId: text,
      parts: z.array(partSchema).nullish(),
    })
    .nullish(),
});

/**
 * Checks what the SDK does not: it turns a value of any type into a string or a flag, trips over a
 * part that is `null`, and calls every bad request a fault in its parameters.
 */
export const checkRequest: RequestHandler = (request, response, next) => {
  const body: { id?: unknown; params?: unknown } = request.body ?? {};
  const refuse = (code: number, error: z.ZodError): void => {
    const id = idSchema.safeParse(body.id).data ?? null;
    const message = z.prettifyError(new z.ZodError(error.issues.slice(0, 1)));
    response.json({ jsonrpc: "2.0", id, error: { code, message } });
  };
  const envelope = envelopeSchema.safeParse(body);
  if (envelope.error) return refuse(A2A_ERROR_CODE.INVALID_REQUEST, envelope.error);
  const params = paramsSchema.safeParse((body.params ??= {}));
  if (params.error) return refuse(A2A_ERROR_CODE.INVALID_PARAMS, params.error);

  // A version's patch number must not count.
  const [, version] = /^(\d+\.\d+)\.\d+$/.exec(request.header(A2A_VERSION_HEADER) ?? "") ?? [];
  if (version) request.headers[A2A_VERSION_HEADER.toLowerCase()] = version;
  next();
};
