import type { Finding } from "@underway/core";
import { monotonicScheduler } from "@underway/core/internal";
import type { TranscriptionOptions } from "@underway/delivery";
import { transcribe } from "@underway/delivery/internal";

const SAMPLES_PER_SECOND = 16_000;
const BYTES_PER_SAMPLE = 2;

/** Has one second of silence transcribed, which tries the address, the key and the model at once. */
export async function* diagnoseTranscription(
  server: TranscriptionOptions,
  signal: AbortSignal,
): AsyncGenerator<Finding> {
  const audio = { name: "silence", mediaType: "audio/wav", data: silence().toString("base64") };
  await transcribe(audio, server, { scheduler: monotonicScheduler(), signal });
  yield {
    level: "ok",
    message: `${server.model} at ${new URL(server.baseUrl).origin} takes audio`,
  };
}

/** A WAV file of one second: uncompressed, one channel. */
function silence(): Buffer {
  const size = SAMPLES_PER_SECOND * BYTES_PER_SAMPLE;
  const wav = Buffer.alloc(44 + size);
  wav.write("RIFF", 0);
  wav.writeUInt32LE(36 + size, 4);
  wav.write("WAVEfmt ", 8);
  wav.writeUInt32LE(16, 16); // The length of the format's fields
  wav.writeUInt16LE(1, 20); // PCM
  wav.writeUInt16LE(1, 22); // Channels
  wav.writeUInt32LE(SAMPLES_PER_SECOND, 24);
  wav.writeUInt32LE(size, 28); // Bytes per second
  wav.writeUInt16LE(BYTES_PER_SAMPLE, 32);
  wav.writeUInt16LE(BYTES_PER_SAMPLE * 8, 34);
  wav.write("data", 36);
  wav.writeUInt32LE(size, 40);
  return wav;
}
