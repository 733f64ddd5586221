import { defineChannel } from "@underway/delivery";
import { z } from "zod";
import { FakePlatform } from "../fake/platform.ts";

const MAX_LENGTH = 2000;
const STYLES = ["bold", "italic", "code", "link"];
const RATE = { count: 5, perMs: 5000 };

const REFUSALS = {
  "server-error": "not-done",
  "reset-after": "unknown",
  "rate-limit": "rate-limited",
};

function textOf(blocks) {
  const line = (spans) => spans.map((span) => span.text).join("");
  const table = ({ header, rows }) => [header, ...rows].map((row) => row.map(line).join(" | "));
  return blocks
    .flatMap((block) => (block.rows ? table(block) : (block.text ?? line(block.spans ?? []))))
    .join("\n");
}

/** A correct transport, on a platform with a length limit, a rate limit and live mentions. */
function transportFor(platform, clock) {
  const writes = new Map();

  function call(method, apply) {
    const reply = platform.answer(method, apply, (fault) => ({ ...fault, error: fault.type }));
    if (reply.error) throw Object.assign(new Error(reply.error), reply);
    return reply.id;
  }

  function write(method, { chat, thread }, { text = "", buttons, styles = [], quiet }, apply) {
    return call(method, () => {
      const recent = (writes.get(chat) ?? []).filter((at) => at > clock.now() - RATE.perMs);
      if (recent.length >= RATE.count) return { error: "rate-limit", retryAfterMs: RATE.perMs };
      writes.set(chat, [...recent, clock.now()]);
      if (text.length > MAX_LENGTH) return { error: "too-long" };
      const pings = quiet ? [] : (text.match(/@\w+/g) ?? []);
      const content = { text, buttons, pings, spans: styles.map((style) => ({ style })) };
      const id = apply(platform.find(chat, thread), content);
      return id ? { id } : { error: "gone" };
    });
  }

  return {
    render: ({ body, card, buttons, plain }) => ({
      text: textOf([...body, ...(card?.blocks ?? [])]),
      styles: STYLES.filter(
        (it) => !plain && body.some(({ spans }) => spans?.some((span) => span[it])),
      ),
      quiet: true,
      buttons,
    }),
    fits: ({ text }) => text.length <= MAX_LENGTH,
    capabilities: () => ({ buttons: true }),
    limits: ({ chat }) => [{ key: chat, ...RATE }],
    classify: ({ error, retryAfterMs }) => ({ kind: REFUSALS[error] ?? error, retryAfterMs }),
    send: async (payload, { address }) =>
      write("send", address, payload, (chat, content) => chat.post(content)),
    edit: async (id, payload, { address }) =>
      write("edit", address, payload, (chat, content) => chat.edit(id, content)),
    remove: async (id, { address }) => write("remove", address, {}, (chat) => chat.remove(id)),
    upload: async ({ name, bytes }, { address }) =>
      write("upload", address, {}, (chat) =>
        chat.post({ text: "", files: [{ name, data: bytes }] }),
      ),
    download: async ({ ref }) => [Buffer.from(ref, "hex")],
    acknowledge: async ({ id }, note) => void platform.acknowledge(id, note),
  };
}

function inboundOf({ chat, thread, isGroup, from, mention, files, replyTo, ...rest }, find) {
  return {
    ...rest,
    address: { chat, thread, isGroup },
    user: from,
    files: files?.map(({ name, mimeType, data }) => ({
      name,
      mediaType: mimeType,
      ref: data.toString("hex"),
    })),
    replyTo: replyTo && find(replyTo),
    addressed: mention || !isGroup,
  };
}

/**
 * A driver for a correct channel, less whatever `change` replaces. That is given the correct
 * transport, and returns members of a transport, and `hear` to alter what is passed to intake.
 */
export function memoryDriver(change = () => ({}), driver = {}) {
  const channel = defineChannel({
    id: "memory",
    accountSchema: z.object({ platform: z.unknown(), clock: z.unknown() }),
    async connect({ platform, clock }) {
      const correct = transportFor(platform, clock);
      const { hear = (inbound) => inbound, ...members } = change(correct, { platform, clock });
      return {
        name: "bot",
        transport: { ...correct, ...members },
        async listen(intake) {
          const said = new Map();
          platform.onEvent = (event) => {
            said.set(event.id, { text: event.text, user: event.from });
            const find = (id) =>
              said.get(id) ??
              platform
                .find(event.chat)
                .botMessages()
                .find((it) => it.id === id);
            void intake.receive(hear(inboundOf(event, find)));
          };
        },
        async stopListening() {},
      };
    },
  });
  return {
    channel,
    start: (clock) => Object.assign(new FakePlatform(clock), { clock }),
    account: (platform) => ({ platform, clock: platform.clock }),
    methods: { send: ["send"], edit: ["edit"], remove: ["remove"], upload: ["upload"] },
    files: true,
    replies: true,
    threads: true,
    redeliver: (chat) => chat.redeliver(),
    ...driver,
  };
}

/** The same channel, heard only by webhook. `change` alters each verdict, and `decode` each event. */
export function webhookDriver(change = (verdict) => verdict, decode = inboundOf) {
  const { channel, ...driver } = memoryDriver(undefined, { files: false, replies: false });
  const verify = ({ headers, body }) => {
    if (headers.get("x-secret") !== "secret") return { type: "refuse", status: 401, reason: "" };
    const payload = JSON.parse(new TextDecoder().decode(body));
    return { type: "accept", id: payload.id, payload, mayRepeat: true };
  };
  return {
    ...driver,
    webhook: true,
    account: (platform, url) => ({ ...driver.account(platform), url }),
    channel: {
      ...channel,
      accountSchema: channel.accountSchema.extend({ url: z.string() }),
      webhook: ({ url }) => ({ url, verify: (request) => change(verify(request)) }),
      async connect(account) {
        const { platform, url } = account;
        let posted = Promise.resolve();
        const post = (body) =>
          fetch(url, { method: "POST", headers: { "x-secret": "secret" }, body });
        platform.onEvent = (event) =>
          void (posted = posted.then(() => post(JSON.stringify(event))).catch(() => {}));
        return { ...(await channel.connect(account)), listen: async () => {}, decode };
      },
    },
  };
}
