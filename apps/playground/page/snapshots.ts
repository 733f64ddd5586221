import type { Snapshot } from "../src/protocol.ts";

const NAME = "snapshots";
/** What a new tab sends, to be told the latest news. */
const HELLO = "hello";

/** The latest snapshot, or that the server cannot be reached. */
export type News = Snapshot | "gone";

/**
 * Follows the server's snapshots until the result is called. A browser opens only six connections
 * to one server, so the tab that holds a lock keeps the one stream, and tells the other tabs.
 */
export function followSnapshots(onNews: (news: News) => void): () => void {
  const tabs = new BroadcastChannel(NAME);
  const left = new AbortController();
  const { signal } = left;
  let streamed: News | undefined;

  function publish(news: News): void {
    streamed = news;
    onNews(news);
    tabs.postMessage(news);
  }

  function stream(): Promise<void> {
    const source = new EventSource("/snapshots");
    source.onmessage = ({ data }: MessageEvent<string>) => publish(JSON.parse(data) as Snapshot);
    source.onerror = () => publish("gone");
    return new Promise((release) => {
      signal.addEventListener("abort", () => release(source.close()));
    });
  }

  tabs.onmessage = ({ data }: MessageEvent<News | typeof HELLO>) => {
    if (data !== HELLO) onNews(data);
    else if (streamed) tabs.postMessage(streamed);
  };
  tabs.postMessage(HELLO);
  navigator.locks.request(NAME, { signal }, stream).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  return () => {
    left.abort();
    tabs.close();
  };
}
