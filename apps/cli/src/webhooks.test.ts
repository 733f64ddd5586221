import { createHmac } from "node:crypto";
import { once } from "node:events";
import { describe, expect, it } from "vitest";
import { HOOKED, hooked, SECRET } from "./testing/hooked.ts";
import { ANN, labels, read } from "./testing/hosted.ts";

const MIB = 1024 * 1024;

async function* agent({ text }, { confirm, signal }) {
  if (text === "ship") {
    const approved = await confirm({ toolName: "deploy", risk: "low" });
    yield { type: "text_delta", text: approved ? "Deployed." : "Left alone." };
  } else if (text === "work") {
    yield { type: "tool_execution_start", callId: "1", toolName: "grep" };
    await once(signal, "abort");
  } else yield { type: "text_delta", text: `Echo: ${text}` };
}

function signed(body, atMs, secret = SECRET) {
  const time = String(Math.floor(atMs / 1000));
  const digest = createHmac("sha256", secret).update(`v0:${time}:${body}`).digest("hex");
  const headers = { "x-slack-request-timestamp": time, "x-slack-signature": `v0=${digest}` };
  return { headers, body };
}

/** A request as each platform would make it, with Ann's message in it. */
const GENUINE = {
  telegram: (text, _now, secret = SECRET) => ({
    headers: { "x-telegram-bot-api-secret-token": secret },
    body: JSON.stringify({
      update_id: 900,
      message: {
        message_id: 900,
        chat: { id: Number(ANN.id), type: "private" },
        from: { id: Number(ANN.id), first_name: ANN.name },
        text,
      },
    }),
  }),
  slack(text, now, secret) {
    const event = { type: "message", channel: `D${ANN.id}`, user: ANN.id, ts: "1.9", text };
    return signed(JSON.stringify({ type: "event_callback", event_id: "E9", event }), now, secret);
  },
};

const statuses = (sim, word) =>
  sim.posts.filter(({ body }) => body.includes(`"text":"${word}"`)).map(({ status }) => status);

describe.each(HOOKED)("%s by webhook", (platform) => {
  it("hears a message, an approval and Stop", async (test) => {
    const { sim, dm, settle } = await hooked(test, platform, agent);
    dm.say("ship");
    await settle();
    const approval = dm.press("Approve");
    await settle();
    expect(approval.acknowledged).toBe(true);
    expect(read(dm)).toContain("Deployed.");

    dm.say("work");
    await settle();
    dm.press("Stop");
    await settle();
    expect(read(dm)).toContain("Stopped");
    expect(labels(dm)).not.toContain("Stop");
    expect(sim.refused()).toEqual([]);
    expect(new Set(sim.posts.map(({ status }) => status))).toEqual(new Set([200]));
  });

  it("answers what its inbox holds after it has given up the webhook", async (test) => {
    const { sim, dm, start, stop, settle, inbox } = await hooked(test, platform, agent);
    await stop();
    dm.say("hello");
    await settle();
    expect(await inbox()).toHaveLength(1);
    const appToken = platform === "slack" ? sim.appToken : undefined;
    await start({ webhookUrl: undefined, appToken });
    await settle();
    expect([read(dm), await inbox()]).toEqual(["Echo: hello", []]);
  });

  it("refuses a request without the secret, and logs that once", async (test) => {
    const { clock, post, settle, asked, logs } = await hooked(test, platform, agent);
    const genuine = GENUINE[platform]("hello", clock.now());
    for (const secret of ["another-secret-of-a-kind", SECRET.slice(0, -1), `${SECRET}x`]) {
      expect(await post(GENUINE[platform]("hello", clock.now(), secret))).toBe(401);
    }
    expect(await post({ body: genuine.body })).toBe(401);
    await settle();
    expect(asked).toEqual([]);
    expect(logs.filter(({ message }) => message.includes("was refused"))).toHaveLength(1);

    expect(await post(genuine)).toBe(200);
    await settle();
    expect(asked).toEqual(["hello"]);
  });

  it("refuses a body over the limit, declared or chunked, and takes one at it", async (test) => {
    const { clock, post, settle, asked } = await hooked(test, platform, agent);
    const sized = (bytes) => {
      const request = GENUINE[platform]("hello", clock.now());
      const body = request.body.padEnd(bytes);
      return platform === "slack" ? signed(body, clock.now()) : { ...request, body };
    };
    const large = sized(MIB + 1);
    expect(await post(large)).toBe(413);
    expect(await post({ ...large, body: new Blob([large.body]).stream() })).toBe(413);
    await settle();
    expect(asked).toEqual([]);

    expect(await post(sized(MIB))).toBe(200);
    await settle();
    expect(asked).toEqual(["hello"]);
  });

  it("answers 400 to a signed body that means nothing", async (test) => {
    const { clock, post, inbox } = await hooked(test, platform, agent);
    for (const body of ["", "{", "null", "{}", "payload=[]"]) {
      const request = platform === "slack" ? signed(body, clock.now()) : GENUINE.telegram("");
      expect(await post({ ...request, body })).toBe(400);
    }
    expect(await inbox()).toEqual([]);
  });

  it("acts once on a press that is posted again", async (test) => {
    const { sim, dm, post, settle, asked } = await hooked(test, platform, agent);
    dm.say("ship");
    await settle();
    dm.press("Approve");
    await settle();
    const calls = sim.calls.length;
    const press = sim.posts.find(({ body }) => /callback_query|block_actions/.test(body));
    expect(await post(press)).toBe(platform === "slack" ? 409 : 200);
    await settle();
    expect(sim.calls).toHaveLength(calls);
    expect(asked).toEqual(["ship"]);
  });

  it("ends the platform's own retries when an answer was lost, and runs once", async (test) => {
    const { sim, dm, settle, asked } = await hooked(test, platform, agent);
    sim.loseAcks(1);
    dm.say("hello");
    await settle();
    await settle(600_000);
    expect(statuses(sim, "hello")).toEqual([0, 200]);
    expect(asked).toEqual(["hello"]);
    expect(read(dm)).toBe("Echo: hello");
  });

  it("answers 503 while the store fails, and the message when it is posted again", async (test) => {
    const { sim, dm, settle, asked, faults } = await hooked(test, platform, agent);
    faults.write = () => true;
    dm.say("hello");
    await settle(0);
    expect(new Set(statuses(sim, "hello"))).toEqual(new Set([503]));
    expect(asked).toEqual([]);

    faults.write = () => false;
    await settle(60_000);
    await settle();
    expect(read(dm)).toBe("Echo: hello");
  });

  it("keeps accepted messages, in order, until the store takes their claims", async (test) => {
    const { dm, settle, asked, faults, inbox } = await hooked(test, platform, agent);
    faults.write = (changes) => changes.some(({ table }) => table === "claims");
    for (const text of ["one", "two", "three"]) {
      dm.say(text);
      await settle(0);
    }
    await settle();
    expect(await inbox()).toHaveLength(3);
    expect(read(dm)).toBe("");

    faults.write = () => false;
    await settle(60_000);
    expect(asked).toEqual(["one", "two", "three"]);
    expect(await inbox()).toEqual([]);
  });

  it("answers once what was accepted while nobody served the account", async (test) => {
    const { sim, dm, settle, stop, start, asked } = await hooked(test, platform, agent);
    await stop();
    dm.say("hello");
    await settle();
    expect(statuses(sim, "hello")).toEqual([200]);
    expect(asked).toEqual([]);

    await start();
    await settle();
    expect(read(dm)).toBe("Echo: hello");
  });

  it("answers once a message that was taken and never left the inbox", async (test) => {
    const { dm, settle, stop, start, faults, inbox } = await hooked(test, platform, agent);
    faults.write = ([{ op, table }]) => op === "delete" && table === "inbox";
    dm.say("hello");
    await settle();
    await stop();
    expect(await inbox()).toHaveLength(1);

    faults.write = () => false;
    await start();
    await settle();
    expect(await inbox()).toEqual([]);
    expect(read(dm)).toBe("Echo: hello");
  });

  it("keeps the secret out of the chat", async (test) => {
    const { dm, settle } = await hooked(test, platform, agent);
    dm.say(`it is ${SECRET}`);
    await settle();
    expect(read(dm)).toContain("Echo: it is ");
    expect(read(dm)).not.toContain(SECRET);
  });
});

describe("Telegram's webhook", () => {
  it("is set without dropping updates, and never removed", async (test) => {
    const { sim, url, stop } = await hooked(test, "telegram", agent);
    await stop();
    expect(sim.calls.map(({ method }) => method)).toEqual(["getMe", "setWebhook"]);
    expect(sim.calls[1].params).toEqual({
      url,
      secret_token: SECRET,
      allowed_updates: [
        "message",
        "edited_message",
        "callback_query",
        "stopped_message_generation",
      ],
    });
  });

  it("starts no second run for a replay, which looks just like a retry", async (test) => {
    const { sim, dm, post, settle, asked } = await hooked(test, "telegram", agent);
    dm.say("hello");
    await settle();
    expect(await post(sim.posts[0])).toBe(200);
    await settle();
    expect(asked).toEqual(["hello"]);
  });

  it("drops an update that cannot be read, and goes on", async (test) => {
    const { dm, post, settle, inbox, logs } = await hooked(test, "telegram", agent);
    const body = JSON.stringify({ update_id: 900, message: { text: "?", from: { id: 1 } } });
    expect(await post({ ...GENUINE.telegram(""), body })).toBe(200);
    dm.say("hello");
    await settle();
    expect(read(dm)).toBe("Echo: hello");
    expect(await inbox()).toEqual([]);
    expect(logs.map(({ message }) => message).join()).toContain("unreadable");
  });
});

describe("Slack's Request URL", () => {
  it("answers the challenge, and opens no socket", async (test) => {
    const { sim, url } = await hooked(test, "slack", agent);
    await sim.setRequestUrl(url);
    expect(sim.posts[0].answer).toBe(JSON.parse(sim.posts[0].body).challenge);
    expect(sim.calls.map(({ method }) => method)).toEqual(["auth.test"]);
  });

  it("refuses a changed body, and a time outside the window", async (test) => {
    const { clock, post, settle, asked } = await hooked(test, "slack", agent);
    const genuine = GENUINE.slack("hello", clock.now());
    expect(await post({ ...genuine, body: genuine.body.replace("hello", "ship") })).toBe(401);
    for (const offset of [-302_000, 302_000, Number.NaN]) {
      expect(await post(GENUINE.slack("hello", clock.now() + offset))).toBe(401);
    }
    await settle();
    expect(asked).toEqual([]);
    expect(await post(GENUINE.slack("héllo", clock.now() - 298_000))).toBe(200);
  });

  it("refuses a replay, within the window and after it", async (test) => {
    const { sim, dm, post, settle, asked } = await hooked(test, "slack", agent);
    dm.say("hello");
    await settle();
    const [first] = sim.posts;
    expect(await post(first)).toBe(409);
    // The header that marks a retry is not signed. It changes the answer, and nothing else.
    const marked = { ...first, headers: { ...first.headers, "x-slack-retry-num": "1" } };
    expect(await post(marked)).toBe(200);
    await settle(300_000);
    expect(await post(marked)).toBe(401);
    expect(asked).toEqual(["hello"]);
  });
});
