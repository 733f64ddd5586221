import type { Attachment } from "./agent.ts";

/**
 * What an attachment says, if it is text. The bytes decide, since platforms give source code and
 * logs all kinds of media types.
 */
export function textOfAttachment({ mediaType, data }: Attachment): string | undefined {
  if (/^(application\/pdf|image\/(?!svg))/.test(mediaType)) return undefined;
  const binary = atob(data);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const encoding = binary.startsWith("\xff\xfe") ? "utf-16le" : "utf-8";
  try {
    // Text in an older encoding is still worth reading, with its odd characters replaced.
    const text = new TextDecoder(encoding, { fatal: !mediaType.startsWith("text/") }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
