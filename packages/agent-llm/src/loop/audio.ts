/** The name under which the chat completions API takes this audio. It knows only WAV and MP3. */
export function audioTypeOf(mediaType: string): "audio/wav" | "audio/mpeg" | undefined {
  if (/^audio\/(x-|vnd\.)?wave?$/i.test(mediaType)) return "audio/wav";
  return /^audio\/(mpeg|mp3)$/i.test(mediaType) ? "audio/mpeg" : undefined;
}
