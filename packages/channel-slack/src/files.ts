import { bodyOf, DownloadError, type InboundFile, type Transport } from "@underway/delivery";
import { z } from "zod";
import type { Route } from "./client.ts";
import { addScope } from "./errors.ts";

const FILE_HOST = "https://files.slack.com";

const text = z.string().optional().catch(undefined);

/** A file in an event. One from another workspace may come with nothing but its id. */
export const fileSchema = z
  .object({
    name: text,
    mimetype: text,
    subtype: text,
    size: z.number().optional().catch(undefined),
    is_external: z.boolean().optional().catch(undefined),
    url_private: text,
  })
  .transform(({ name, mimetype, subtype, size, is_external, url_private }): InboundFile => {
    const isClip = subtype === "slack_audio" || subtype === "slack_video";
    return {
      name: name ?? "file",
      mediaType: mimetype || "application/octet-stream",
      size,
      ref: isClip || is_external ? undefined : url_private,
    };
  });

/** Fetches files with the bot's token, which goes only to Slack's file host or the API's own origin. */
export function createDownload(token: string, route: Route): NonNullable<Transport["download"]> {
  const get = (route.fetch ?? fetch) as typeof fetch;
  const origins = [FILE_HOST, originOf(route.slackApiUrl || FILE_HOST)];

  return async (file, { signal }) => {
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
