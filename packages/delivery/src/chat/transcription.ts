// Speech to text, by a server that speaks OpenAI's `POST /audio/transcriptions`.
import type { Attachment } from "@underway/core";
import { proxiedFetch, proxySchema } from "@underway/proxy";
import { firstValueFrom, fromEvent, merge, type SchedulerLike, timer } from "rxjs";
import { z } from "zod";
import { attempt, waitAfter } from "../budget/attempt.ts";
import { DownloadError, refusalOf } from "../contract/download.ts";
import { classifyNetworkError, type Refusal } from "../contract/errors.ts";
import { readBytes } from "./download.ts";

/** What OpenAI's own server takes. */
export const MAX_AUDIO_BYTES = 25 * 2 ** 20;
/** Many hours of speech. */
const MAX_ANSWER_BYTES = 2 ** 20;
const MAX_QUOTED_CHARS = 300;
const MAX_ATTEMPTS = 3;
const MAX_WAIT_MS = 10_000;

/** Servers tell the format by the file's extension, which a voice note's own name may lack. */
const EXTENSIONS: Readonly<Record<string, string>> = {
  mpeg: "mp3",
  mp4: "m4a",
  opus: "ogg",
  wave: "wav",
};

/** An OpenAI-compatible server that turns speech into text. */
export interface TranscriptionOptions {
  /** The server's address, usually ending in `/v1`. */
  readonly baseUrl: string;
  /** The model's name, such as `whisper-1`. */
  readonly model: string;
  /** Sent as a bearer token, and kept out of chats and logs. */
  readonly apiKey?: string | undefined;
  /** The URL of an HTTP proxy. Without it the usual variables apply. */
  readonly proxy?: string | undefined;
}

export const transcriptionSchema = z.strictObject({
  baseUrl: z
    .url({ protocol: /^https?$/, error: "Expected a URL such as http://127.0.0.1:8000/v1" })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Put credentials in "apiKey", not in the URL')
    .describe("The server, usually ending in /v1."),
  model: z.string().trim().min(1).describe("The model's name."),
  apiKey: z
    .string()
    .trim()
    .regex(/^[ -~]*$/, "A key is one line of ASCII")
    .optional()
    .describe("The key for the server."),
  proxy: proxySchema,
});

/** Throws a `TypeError` that names any unknown key or bad value. */
export function checkTranscription(options: TranscriptionOptions): TranscriptionOptions {
  const parsed = transcriptionSchema.safeParse(options);
  if (!parsed.success)
    throw new TypeError(`Invalid transcription:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

interface TranscribeContext {
  readonly scheduler: SchedulerLike;
  readonly signal: AbortSignal;
}

/**
 * Resolves to the words in the audio, which are empty if there are none. It tries again after a rate
 * limit or a server's error, and each attempt has as long as an upload. It rejects with the last error.
 */
export async function transcribe(
  audio: Attachment,
  server: TranscriptionOptions,
  { scheduler, signal }: TranscribeContext,
): Promise<string> {
  for (let attempts = 1; ; attempts += 1) {
    const result = await attempt(
      (call) => post(audio, server, AbortSignal.any([call.signal, signal])),
      { address: { chat: "", isGroup: false }, scheduler, transport: { classify }, slow: true },
    );
    if (result.ok) return result.value;
    signal.throwIfAborted();
    const { refusal, error } = result;
    // An attempt that timed out has kept the asker waiting long enough.
    const waitMs = refusal.kind === "unknown" ? Infinity : waitAfter(refusal, attempts);
    if (attempts === MAX_ATTEMPTS || waitMs > MAX_WAIT_MS) throw error;
    await firstValueFrom(merge(timer(waitMs, scheduler), fromEvent(signal, "abort")));
  }
}

function classify(error: unknown): Refusal {
  return error instanceof DownloadError ? error.refusal : classifyNetworkError(error);
}

async function post(
  { mediaType, data }: Attachment,
  { baseUrl, model, apiKey, proxy }: TranscriptionOptions,
  signal: AbortSignal,
): Promise<string> {
  const format = /^audio\/(?:x-|vnd\.)?([a-z0-9]+)/i.exec(mediaType)?.[1]?.toLowerCase() ?? "ogg";
  const name = `audio.${Object.hasOwn(EXTENSIONS, format) ? EXTENSIONS[format] : format}`;
  const body = new FormData();
  body.set("model", model);
  body.set("file", new File([Buffer.from(data, "base64")], name, { type: mediaType }));
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/audio/transcriptions`;
  const headers: Record<string, string> = apiKey ? { authorization: `Bearer ${apiKey}` } : {};

  const response = await proxiedFetch(proxy)(url, { method: "POST", headers, body, signal });
  const answer = response.body ? String(await readBytes(response.body, MAX_ANSWER_BYTES)) : "";
  const text = response.ok ? textIn(answer) : undefined;
  if (text !== undefined) return text.trim();
  // Masked before it is cut, since half a key would pass the log's gate.
  const words = (apiKey ? answer.replaceAll(apiKey, "[apiKey]") : answer).slice(
    0,
    MAX_QUOTED_CHARS,
  );
  const what = response.ok ? 'without a "text"' : `with status ${response.status}`;
  throw new DownloadError(`${url.origin} answered ${what}: ${words}`, refusalOf(response));
}

function textIn(json: string): string | undefined {
  try {
    return z.object({ text: z.string() }).parse(JSON.parse(json)).text;
  } catch {
    return undefined;
  }
}
