import { isomorphicEncode, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Attachment } from "./agent.ts";

/** Text in an older encoding is still worth reading with its accents replaced. Binary data is not. */
const MAX_UNDECODABLE_SHARE = 0.1;
/** The first 6 kB in Base64. */
const START = /^[A-Za-z\d+/]{8192}/;

/**
 * What an attachment says, if it is text. The bytes decide, since platforms give source code and
 * logs all kinds of media types.
 */
export function textOfAttachment({ mediaType, data }: Attachment): string | undefined {
  if (/^(application\/pdf|image\/(?!svg))/.test(mediaType)) return undefined;
  // Most binary files show it at their start, which spares decoding a large one.
  if (decode(START.exec(data)?.[0] ?? "").includes("\0")) return undefined;
  const text = decode(data);
  if (text.includes("\0")) return undefined;
  const undecodable = text.length - text.replaceAll("\uFFFD", "").length;
  const isText =
    mediaType.startsWith("text/") || undecodable <= text.length * MAX_UNDECODABLE_SHARE;
  return isText ? text : undefined;
}

function decode(base64: string): string {
  return legacyHookDecode(isomorphicEncode(atob(base64)));
}
