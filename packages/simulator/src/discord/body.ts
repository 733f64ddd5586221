import { z } from "zod";
import type { Incoming } from "../loopback.ts";
import { parseMultipart } from "../multipart.ts";
import { httpRefusal, invalid, refusal, tooLong } from "./errors.ts";
import { MAX_FILE_BYTES, MAX_FILES, MAX_REQUEST_BYTES } from "./limits.ts";
import type { Invocation } from "./world.ts";

const record = z.record(z.string(), z.unknown());

/** Reads JSON, or a form with `payload_json` and `files[n]`. */
export function readBody({ headers, body }: Incoming): Pick<Invocation, "body" | "files"> {
  const type = headers["content-type"] ?? "";
  if (body.length > MAX_REQUEST_BYTES) throw refusal(40005);
  if (body.length === 0) return { body: {}, files: [] };
  if (type.startsWith("application/json")) return { body: readJson(body), files: [] };
  const parts = parseMultipart(type, body);
  if (!parts) throw httpRefusal(400);
  const files = parts.flatMap(({ filename, mimeType = "application/octet-stream", data }) =>
    filename === undefined ? [] : { name: filename, mimeType, data },
  );
  if (files.some(({ data }) => data.length > MAX_FILE_BYTES)) throw refusal(40005);
  if (files.length > MAX_FILES) {
    throw invalid(["attachments"], "BASE_TYPE_MAX_LENGTH", tooLong(MAX_FILES));
  }
  const payload = parts.find(({ name }) => name === "payload_json");
  return { body: payload ? readJson(payload.data) : {}, files };
}

function readJson(data: Buffer): Invocation["body"] {
  try {
    return record.parse(JSON.parse(data.toString()));
  } catch {
    throw refusal(50109);
  }
}
