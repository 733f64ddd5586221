/** One field or file of a form. */
export interface Part {
  readonly name: string;
  readonly filename: string | undefined;
  readonly mimeType: string | undefined;
  readonly data: Buffer;
}

/**
 * Reads `multipart/form-data`, or returns undefined if it is malformed. Node's own parser will
 * not do: it refuses the unquoted file names that grammy sends.
 */
export function parseMultipart(contentType: string, body: Buffer): Part[] | undefined {
  const boundary = attribute(contentType, "boundary");
  if (boundary === undefined) return undefined;
  const delimiter = `\r\n--${boundary}`;
  const parts: Part[] = [];
  let start = body.indexOf(`--${boundary}`);
  if (start < 0) return undefined;
  start += boundary.length + 2;
  while (body.toString("latin1", start, start + 2) !== "--") {
    const headEnd = body.indexOf("\r\n\r\n", start);
    const end = body.indexOf(delimiter, start);
    if (headEnd < 0 || end < headEnd) return undefined;
    const head = body.toString("utf8", start, headEnd);
    const name = attribute(head, "name");
    if (name === undefined) return undefined;
    parts.push({
      name,
      filename: attribute(head, "filename"),
      mimeType: /^content-type: *([^;\r]+)/im.exec(head)?.[1],
      data: body.subarray(headEnd + 4, end),
    });
    start = end + delimiter.length;
  }
  return parts;
}

function attribute(header: string, name: string): string | undefined {
  const found = new RegExp(`; *${name}=(?:"([^"]*)"|([^;\\r]*))`, "i").exec(header);
  return found?.[1] ?? found?.[2];
}
