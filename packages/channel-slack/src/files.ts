import type { WebClient } from "@slack/web-api";
import {
  bodyOf,
  DownloadError,
  type InboundFile,
  type MessageContent,
  type Transport,
} from "@underway/delivery/channel";
import { z } from "zod";
import type { ClientFor, Route } from "./client.ts";
import { addScope } from "./errors.ts";

export const UNKNOWN_MEDIA_TYPE = "application/octet-stream";

const FILE_HOST = "https://files.slack.com";
/** Begins the `ref` of a file of which only the id is known. */
const BY_ID = "id:";
/** For one message, or one page of a thread. */
const MAX_DESCRIBED = 10;
/** Slack wants an event acknowledged within 3 s. */
const DESCRIBE_MS = 1500;

const text = z.string().optional().catch(undefined);

/** A file in a message. One from another workspace may come with nothing but its id. */
export const fileSchema = z
  .object({
    id: text,
    name: text,
    title: text,
    mimetype: text,
    subtype: text,
    file_access: text,
    size: z.number().optional().catch(undefined),
    is_external: z.boolean().optional().catch(undefined),
    url_private: text,
  })
  .transform((file): InboundFile => {
    const { id, subtype, size, file_access, is_external, url_private } = file;
    const type = file.mimetype || UNKNOWN_MEDIA_TYPE;
    // A canvas or a list is a page of Slack's, with no bytes to fetch.
    const isUnreadable =
      is_external || subtype === "slack_video" || type.startsWith("application/vnd.slack-");
    const byId = file_access === "check_file_info" && id ? BY_ID + id : undefined;
    return {
      name: file.name || file.title || "file",
      // A voice clip may have the type of its container.
      mediaType: subtype === "slack_audio" ? type.replace(/^video\//, "audio/") : type,
      size,
      ref: isUnreadable ? undefined : (url_private ?? byId),
      ...(subtype === "slack_audio" && { isVoice: true }),
    };
  });

type WithFiles = Pick<MessageContent, "files"> & { readonly forwarded?: readonly WithFiles[] };

/** The message's files that came with only an id, those of its forwards included. */
export function undescribedFiles({ files = [], forwarded = [] }: WithFiles): InboundFile[] {
  const own = files.filter(({ ref }) => ref?.startsWith(BY_ID));
  return [...own, ...forwarded.flatMap(undescribedFiles)];
}

/**
 * Fills in the newest files that came with only an id. One that Slack does not describe in time
 * stays as it is, and its download asks again and reports why it fails.
 */
export async function describeFiles<Message extends WithFiles>(
  messages: readonly Message[],
  clientFor: ClientFor,
): Promise<readonly Message[]> {
  const wanted = messages.flatMap(undescribedFiles).slice(-MAX_DESCRIBED);
  if (wanted.length === 0) return messages;
  const client = clientFor(undefined, DESCRIBE_MS);
  const found = await Promise.all(wanted.map((file) => describe(file, client).catch(() => file)));
  const filled = <Each extends WithFiles>(message: Each): Each => ({
    ...message,
    ...(message.files && { files: message.files.map((it) => found[wanted.indexOf(it)] ?? it) }),
    ...(message.forwarded && { forwarded: message.forwarded.map(filled) }),
  });
  return messages.map(filled);
}

async function describe(file: InboundFile, client: WebClient): Promise<InboundFile> {
  if (!file.ref?.startsWith(BY_ID)) return file;
  const described = await client.files.info({ file: file.ref.slice(BY_ID.length) });
  return fileSchema.parse(described.file);
}

/** Fetches files with the bot's token, which goes only to Slack's file host or the API's own origin. */
export function createDownload(
  token: string,
  route: Route,
  clientFor: ClientFor,
): NonNullable<Transport["download"]> {
  const get = (route.fetch ?? fetch) as typeof fetch;
  const origins = [FILE_HOST, originOf(route.slackApiUrl || FILE_HOST)];

  return async (heard, { signal }) => {
    const file = await describe(heard, clientFor(signal));
    const { ref = "" } = file;
    const origin = originOf(ref);
    if (origin === undefined || !origins.includes(origin))
      throw new DownloadError("The file is not on Slack's file host", { kind: "forbidden" });
    // `fetch` drops this header when it is redirected to another origin.
    const response = await get(ref, { headers: { authorization: `Bearer ${token}` }, signal });
    if (!isSignInPage(response, file)) return bodyOf(response);
    await response.body?.cancel();
    const refusal = { kind: "forbidden", advice: addScope("files:read") } as const;
    throw new DownloadError("Slack sent its sign-in page in place of a file", refusal);
  };
}

function originOf(url: string): string | undefined {
  return URL.canParse(url) ? new URL(url).origin : undefined;
}

/** The page comes with status 200. A real HTML file differs in being offered as a download. */
function isSignInPage({ ok, headers }: Response, { mediaType }: InboundFile): boolean {
  if (!ok || !headers.get("content-type")?.startsWith("text/html")) return false;
  return mediaType !== "text/html" || !headers.has("content-disposition");
}
