// The files that came with a request, which its run's checkpoint keeps in pieces.
import type { Attachment } from "@underway/core";
import type { Resumable } from "@underway/delivery/internal";
import { MAX_INLINE_CHARS, type PieceRecords, type Pieces, type WriteChange } from "./pieces.ts";

type Request = Resumable["request"];
type StoredAttachment = Attachment & { readonly pieces?: Pieces };

/** Writes the request's files. Resolves to the request as it is stored, and to where they are. */
export async function saveRequestFiles(
  request: Request,
  checkpoint: string,
  files: PieceRecords,
  write: WriteChange,
): Promise<{ request: Request; pieces: Pieces[] }> {
  const attachments: StoredAttachment[] = [...request.gathered.attachments];
  for (const [index, file] of attachments.entries()) {
    if (file.data.length <= MAX_INLINE_CHARS) continue;
    const pieces = await files.write(`${checkpoint}/${index}`, file.data, write);
    attachments[index] = { ...file, data: "", pieces };
  }
  return {
    request: withAttachments(request, attachments),
    pieces: attachments.flatMap(({ pieces }) => pieces ?? []),
  };
}

/** A stored request with its files' data, or `undefined` if any of that has lapsed. */
export async function readRequestFiles(
  request: Request,
  files: PieceRecords,
): Promise<Request | undefined> {
  const attachments: Attachment[] = [];
  for (const stored of request.gathered.attachments) {
    const { pieces, ...file }: StoredAttachment = stored;
    const data = pieces ? await files.read(pieces) : file.data;
    if (data === undefined) return undefined;
    attachments.push({ ...file, data });
  }
  return withAttachments(request, attachments);
}

function withAttachments(request: Request, attachments: Attachment[]): Request {
  return { ...request, gathered: { ...request.gathered, attachments } };
}
