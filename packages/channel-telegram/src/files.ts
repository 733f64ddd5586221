import { win32 } from "node:path";
import { bodyOf, DownloadError, type InboundFile } from "@underway/delivery/channel";
import { type Api, GrammyError } from "grammy";
import { API_ROOT } from "./account.ts";
import { readLocalFile } from "./local-files.ts";
import { asSignal } from "./signal.ts";

/** The link holds the token, so it is made for each attempt and goes nowhere else. */
export async function download(
  { raw, token, options = {} }: Api,
  { ref = "" }: InboundFile,
  signal: AbortSignal,
  apiFilesDir: string | undefined,
): Promise<AsyncIterable<Uint8Array>> {
  const { file_path: path = "" } = await raw
    .getFile({ file_id: ref }, asSignal(signal))
    .catch((error: unknown) => {
      const isTooBig = error instanceof GrammyError && /too big/i.test(error.description);
      throw isTooBig ? new DownloadError(error.description, { kind: "too-long" }) : error;
    });
  // The Windows test also takes a path that begins with a slash.
  if (win32.isAbsolute(path)) return readLocalFile(path, apiFilesDir);
  const { apiRoot = API_ROOT, environment } = options;
  const get = (options.fetch ?? fetch) as typeof fetch;
  const folder = `${apiRoot}/file/bot${token}${environment === "test" ? "/test" : ""}`;
  return bodyOf(await get(`${folder}/${path}`, { signal }));
}
