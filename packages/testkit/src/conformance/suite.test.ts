import { describe, expect, it } from "vitest";
import { memoryDriver, webhookDriver } from "../testing/memory-driver.ts";
import { conformance } from "./suite.ts";

const bare = memoryDriver(
  () => ({
    edit: undefined,
    remove: undefined,
    acknowledge: undefined,
    capabilities: () => ({ buttons: false }),
  }),
  { methods: { send: ["send"] }, threads: false, redeliver: undefined },
);

/** As on Discord and Slack: a thread under each question in a group. */
const threaded = memoryDriver(
  (_, { platform }) => ({
    hear(inbound) {
      const { address, id } = inbound;
      if (!address.isGroup || address.thread) return inbound;
      platform.find(address.chat).thread(id);
      return { ...inbound, address: { ...address, thread: id } };
    },
  }),
  { opensThreadIn: ["group"] },
);

describe.each([
  ["that can do everything", memoryDriver()],
  ["with no edits and no buttons", bare],
  ["that answers in threads", threaded],
  ["that hears only by webhook", webhookDriver()],
  [
    "that can neither delete nor acknowledge, and says so",
    memoryDriver(() => ({ remove: undefined, acknowledge: undefined }), {
      methods: { send: ["send"], edit: ["edit"], upload: ["upload"] },
      lacks: ["acknowledge"],
    }),
  ],
])("a channel %s", (_, driver) => {
  for (const { name, run } of conformance(driver))
    it(`${name}`, () => expect(run()).resolves.toBeUndefined());
});

const rendering = (change) => (good) => ({
  render: (message) => {
    const payload = good.render(message);
    return { ...payload, ...change(payload, message) };
  },
});
const mistaking = (kind, change) => (good) => ({
  classify: (error) => {
    const refusal = good.classify(error);
    return refusal.kind === kind ? { ...refusal, ...change } : refusal;
  },
});
const hearing = (change) => () => ({ hear: (inbound) => ({ ...inbound, ...change(inbound) }) });
const truncating = rendering(({ text }) => ({ text: text.slice(0, 2000) }));
const swallowing = (method) => (good) => ({
  [method]: (...args) => good[method](...args).catch(() => "0"),
});
const retrying = (good) => ({
  send: (...args) => good.send(...args).catch(() => good.send(...args)),
});
let deliveries = 0;

/** What is wrong, the adapter, the check that catches it, and what that check says. */
// prettier-ignore
const BROKEN = [
  [
    "reads nothing of a thread",
    () => ({ readHistory: async () => ({ messages: [] }) }),
    "a thread's history",
    "not what was said",
  ],
  ["truncates", truncating, "whole and once in off", /has w42 where the answer has w422/],
  ["lies in fits", () => ({ fits: () => true }), "whole and once in progress", /refused send: too-long/],
  ["edits by sending", (good) => ({ edit: (_, ...args) => good.send(...args) }), "whole and once in partial", /The chat has w\d+ where/],
  ["keeps old buttons", rendering(() => ({ buttons: [{ label: "Stop", data: "x" }] })), "whole and once in block", /Stop button outlived/],
  ["shows no status", rendering((_, { body }) => (body.length > 0 ? {} : { text: "…" })), "while the agent works", /No status showed/],
  ["eats underscores", rendering(({ text }) => ({ text: text.replaceAll("_", "") })), "every sample answer", /snake-case lacks/],
  ["strips italics, code and links", rendering(({ styles }) => ({ styles: styles.filter((it) => it === "bold") })), "code and links are shown", /lacks: italic, code, link$/],
  ["has no acknowledge", () => ({ acknowledge: undefined }), "Stop ends the run", /not acknowledged/],
  ["pings", rendering(() => ({ quiet: false })), "mentions alert nobody", /alerted @everyone/],
  ["pings only in plain text", rendering((_, { plain }) => ({ quiet: !plain })), "mentions alert nobody", /alerted @everyone/],
  ["declares no rate limit", () => ({ limits: () => [] }), "keep to the rate limits", /refused .*rate-limit/],
  ["writes from a timer of its own", (good, { clock }) => ({ remove: async (...args) => void clock.sleep(60_000).then(() => good.remove(...args)) }), "after the end", /had ended: remove/],
  ["loses the thread", hearing(({ address }) => ({ address: { ...address, thread: undefined } })), "stays in the thread", /has nothing where/],
  ["takes a 429 for an outage", mistaking("rate-limited", { kind: "not-done" }), "429 on a send", /Told to wait 7000/],
  ["reads seconds as milliseconds", mistaking("rate-limited", { retryAfterMs: 7 }), "429 on an edit", /Told to wait 7000/],
  ["gives up on a server error", mistaking("not-done", { kind: "forbidden" }), "meets a server error", /has nothing where/],
  ["retries by itself", retrying, "send whose response is lost", /2 copies, with 0 sends in doubt/],
  ["takes a lost response for a failure", mistaking("unknown", { kind: "not-done" }), "send whose response is lost", /2 copies/],
  ["claims that sends cannot double", () => ({ capabilities: () => ({ buttons: true, idempotentSend: true }) }), "send whose response is lost", /w1 where the answer has ended/],
  ["takes a lost response for a deletion", mistaking("unknown", { kind: "gone" }), "edit whose response is lost", /The chat has w1 where/],
  ["swallows errors from remove", swallowing("remove"), "a status is removed", /More than the answer/],
  ["swallows errors from edit", swallowing("edit"), "a deleted preview", /has nothing where/],
  ["swallows errors from send", swallowing("send"), "may not be posted", /reported as delivered/],
  ["takes a ban for an outage", mistaking("forbidden", { kind: "not-done" }), "may not be posted", /taken for an outage/],
  ["takes refused formatting for an outage", mistaking("bad-format", { kind: "not-done" }), "refused formatting", /sent again/],
  ["takes too long for an outage", mistaking("too-long", { kind: "not-done" }), "split smaller", /same length/],
  ["credits every press to the asker", hearing(() => ({ user: { id: "1001" } })), "Stop ends the run", /bystander's press of Stop/],
  ["acknowledges no press", () => ({ acknowledge: async () => {} }), "an approval", /not acknowledged/],
  ["counts all talk as addressed", hearing(() => ({ addressed: true })), "is heard with its words", /Talk between people/],
  ["leaves its mention in the text", hearing(({ text }) => ({ text: `@bot ${text}` })), "is heard with its words", /heard as "@bot/],
  ["numbers deliveries", hearing(() => ({ id: `event-${++deliveries}` })), "keeps its id", /was heard as/],
  ["hears itself", echoing, "own posts", /heard itself/],
  ["reads a file as text", () => ({ download: async ({ ref }) => [Buffer.from(Buffer.from(ref, "hex").toString())] }), "byte for byte", /deep-equal/],
  ["cuts a file short", () => ({ download: async ({ ref }) => [Buffer.from(ref, "hex").subarray(0, 100)] }), "over the size limit", /agent was called/],
  ["forgets what is replied to", hearing(() => ({ replyTo: undefined })), "being replied to", /Question 1/],
  ["swallows errors from upload", swallowing("upload"), "gets a notice", /counted as delivered/],
  ["renames files", (good) => ({ upload: (file, call) => good.upload({ ...file, name: "file" }, call) }), "follows whole as a file", /answer\.md/],
  ["hides a refused upload", swallowing("upload"), "cannot be uploaded", /has nothing where/],
];

function echoing(good, { platform }) {
  return {
    send(payload, call) {
      platform.find(call.address.chat).say(payload.text, { from: { id: "bot" } });
      return good.send(payload, call);
    },
  };
}

describe("a broken channel", () => {
  it.each(BROKEN)("is caught when it %s", async (_, change, checkName, complaint) => {
    const checks = conformance(memoryDriver(change)).filter(({ name }) => name.includes(checkName));
    expect(checks).toHaveLength(1);
    await expect(checks[0].run()).rejects.toThrow(complaint);
  });

  const lax = (verdict) => (verdict.type === "refuse" ? { type: "answer" } : verdict);
  const unreadable = () => JSON.parse("<");
  const unstyled = memoryDriver(
    rendering(() => ({ styles: [] })),
    { lacks: ["bold", "italic", "code", "link"] },
  );
  it.each([
    ["lets anybody post", webhookDriver(lax), "no proof of its sender", /answered with 200/],
    [
      "cannot decode",
      webhookDriver(undefined, unreadable),
      "heard with its words",
      /webhook threw/,
    ],
    ["lacks links, and drops their address", unstyled, "links are shown", /address was lost/],
  ])("is caught when it %s", async (_, driver, checkName, complaint) => {
    const check = conformance(driver).find(({ name }) => name.includes(checkName));
    await expect(check.run()).rejects.toThrow(complaint);
  });

  it("exists for every check", () => {
    const names = conformance(memoryDriver()).map(({ name }) => name);
    expect(names.filter((name) => !BROKEN.some((row) => name.includes(row[2])))).toEqual([]);
  });
});

it("fails a driver whose faults meet no call, instead of passing unharmed", async () => {
  const driver = memoryDriver(undefined, { methods: { send: ["postMessage"] } });
  const check = conformance(driver).find(({ name }) => name.includes("429 on a send"));
  await expect(check.run()).rejects.toThrow("methods.send are [postMessage]");
});
