import type { Agent, Attachment, Settings } from "@underway/core";
import { fill, shorten } from "@underway/core/internal";
import type { CallListener } from "../budget/attempt.ts";
import type { Address } from "../contract/address.ts";
import type { InboundFile } from "../contract/inbound.ts";
import type { Redactor } from "../gate/secrets.ts";
import { formatBytes } from "../writer/size.ts";
import { download, type LeftOut } from "./download.ts";
import type { WriteContext } from "./outbox.ts";
import { MAX_AUDIO_BYTES, transcribe, type TranscriptionOptions } from "./transcription.ts";

const MAX_NAME_CHARS = 100;
/** How much of a transcript the chat shows. The agent gets all of it. */
const MAX_SHOWN_CHARS = 1500;

export interface FileContext extends WriteContext, Pick<Agent, "takesAudio"> {
  readonly settings: Settings;
  /** A transcript is masked before it is cut, since half a secret would pass the gate. */
  readonly redactor: Redactor;
  readonly transcription?: TranscriptionOptions;
  readonly onCall?: CallListener;
}

export interface FetchedFiles {
  readonly attachments: readonly Attachment[];
  /** The words of each piece of audio that was turned into text. */
  readonly transcripts: ReadonlyMap<InboundFile, string>;
  /** For the sender: what was heard, and what was left out and why. */
  readonly notices: readonly string[];
}

/** What became of one file. */
interface Fetched {
  readonly attachment?: Attachment;
  readonly transcript?: string;
  readonly omission?: LeftOut["omission"] | "audioUnsupported" | "audioFailed" | "audioSilent";
  /** The setting that it lacked. */
  readonly setting?: string;
  /** The size limit that applied to it. */
  readonly maxBytes?: number;
}

export function isAudio({ mediaType }: InboundFile): boolean {
  return /^audio\//i.test(mediaType);
}

/** Fetches as many of the files as the settings allow, in order. It rejects only if `takesAudio` does. */
export async function fetchFiles(
  files: readonly InboundFile[],
  address: Address,
  signal: AbortSignal,
  context: FileContext,
): Promise<FetchedFiles> {
  const { maxFiles, strings } = context.settings;
  const attachments: Attachment[] = [];
  const transcripts = new Map<InboundFile, string>();
  const notices: string[] = [];
  for (const file of files.slice(0, maxFiles)) {
    const fetchOne = isAudio(file) && file.ref !== undefined ? fetchAudio : fetchFile;
    const {
      attachment,
      transcript,
      omission,
      setting = "",
      maxBytes = 0,
    } = await fetchOne(file, address, signal, context);
    if (attachment) attachments.push(attachment);
    if (transcript) {
      transcripts.set(file, transcript);
      notices.push(
        fill(strings.audioHeard, {
          text: shorten(context.redactor.prose(transcript), MAX_SHOWN_CHARS),
        }),
      );
    }
    if (omission) {
      const name = shorten(file.name, MAX_NAME_CHARS);
      notices.push(
        fill(strings[omission], { name, setting, limit: formatBytes(maxBytes, strings) }),
      );
    }
  }
  if (files.length > maxFiles)
    notices.push(fill(strings.tooManyFiles, { count: files.length - maxFiles, limit: maxFiles }));
  return { attachments, transcripts, notices };
}

async function fetchFile(
  file: InboundFile,
  address: Address,
  signal: AbortSignal,
  context: FileContext,
  ownLimit = Infinity,
): Promise<Fetched> {
  const { downloadBytes = Infinity } = context.transport.capabilities(address);
  const maxBytes = Math.min(context.settings.maxFileBytes, downloadBytes, ownLimit);
  const result = await download(file, { ...context, address, signal, maxBytes });
  return "omission" in result ? { ...result, maxBytes } : { attachment: result };
}

/** Gives the audio itself, its words or both, as `Agent.takesAudio` describes. */
async function fetchAudio(
  file: InboundFile,
  address: Address,
  signal: AbortSignal,
  context: FileContext,
): Promise<Fetched> {
  const { takesAudio, transcription, scheduler, logger } = context;
  const takes =
    typeof takesAudio === "function" ? await takesAudio(file.mediaType, signal) : takesAudio;
  const isAttached = takes ?? !file.isVoice;
  if (takes || (isAttached && !transcription)) return fetchFile(file, address, signal, context);
  if (!transcription) {
    logger.warn(
      { mediaType: file.mediaType },
      'Audio was left out, since the agent does not take it. Set "transcription" to turn it into text',
    );
    return { omission: "audioUnsupported" };
  }

  const fetched = await fetchFile(
    file,
    address,
    signal,
    context,
    isAttached ? Infinity : MAX_AUDIO_BYTES,
  );
  const { attachment } = fetched;
  if (!attachment || Buffer.byteLength(attachment.data, "base64") > MAX_AUDIO_BYTES) return fetched;
  const transcript = await transcribe(attachment, transcription, { scheduler, signal }).catch(
    (error: unknown) => {
      if (!signal.aborted) logger.warn({ error }, 'The server in "transcription" gave no text');
    },
  );
  if (isAttached) return { attachment, transcript: transcript || undefined };
  if (transcript) return { transcript };
  return { omission: transcript === "" ? "audioSilent" : "audioFailed" };
}
