import { recogniseAcrossCopies } from "./across-copies.ts";
import type { Refusal } from "./errors.ts";

/** A download failed, for a reason that the channel has already worked out. */
export class DownloadError extends Error {
  override readonly name = "DownloadError";
  readonly refusal: Refusal;
  /** The setting that is missing, if that is the reason. The sender is told its name. */
  readonly setting?: string | undefined;

  static {
    recogniseAcrossCopies(this, "DownloadError");
  }

  constructor(message: string, refusal: Refusal, setting?: string) {
    super(message);
    this.refusal = refusal;
    this.setting = setting;
  }
}

/** The bytes of a file host's response. Throws a `DownloadError` unless it is a success. */
export async function bodyOf(response: Response): Promise<AsyncIterable<Uint8Array>> {
  const { ok, status, body } = response;
  if (ok && body) return body;
  if (body instanceof ReadableStream) await body.cancel();
  throw new DownloadError(`The file host answered with status ${status}`, refusalOf(response));
}

/** What the status of a response that is of no use says about trying again. */
export function refusalOf({ status, headers }: Response): Refusal {
  if (status === 429) {
    return { kind: "rate-limited", retryAfterMs: (Number(headers.get("retry-after")) || 1) * 1000 };
  }
  if (status === 401 || status === 403) return { kind: "forbidden" };
  return { kind: status >= 500 && status !== 501 ? "not-done" : "gone" };
}
