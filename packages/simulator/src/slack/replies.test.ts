import { expect, it, onTestFinished } from "vitest";
import { startSlack } from "./start.ts";

async function threaded() {
  const sim = await startSlack();
  onTestFinished(() => sim.close());
  const group = sim.group();
  const ts = group.say("Root").id;
  const ids = ["One", "Two", "Three"].map((text) => group.thread(ts).say(text).id);
  group.say("Outside");

  async function read(fields) {
    const response = await fetch(`${sim.apiRoot}/api/conversations.replies`, {
      method: "POST",
      headers: { authorization: `Bearer ${sim.token}` },
      body: new URLSearchParams({ channel: group.id, ts, ...fields }),
    });
    const { error, messages, response_metadata } = await response.json();
    return { error, texts: messages?.map((it) => it.text), next: response_metadata?.next_cursor };
  }
  return { sim, ids, read };
}

it("gives a thread page by page", async () => {
  const { read } = await threaded();
  const first = await read({ limit: 3 });
  expect(first.texts).toEqual(["Root", "One", "Two"]);
  expect(await read({ limit: 3, cursor: first.next })).toEqual({ texts: ["Three"] });
});

it("gives the root with any range", async () => {
  const { ids, read } = await threaded();
  const range = { oldest: ids[1], latest: ids[1] };
  expect((await read(range)).texts).toEqual(["Root"]);
  expect((await read({ ...range, inclusive: true })).texts).toEqual(["Root", "Two"]);
});

it("refuses an unknown thread, and an app that may not read", async () => {
  const { sim, read } = await threaded();
  expect((await read({ ts: "1.0" })).error).toBe("thread_not_found");
  sim.removeScope("channels:history");
  expect((await read()).error).toBe("missing_scope");
});
