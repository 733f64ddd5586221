import { once } from "node:events";
import { createServer } from "node:http";
import { AccountError } from "@underway/delivery/channel";
import { startTelegram } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { telegram } from "./channel.ts";

const webhookSecret = "a-secret-for-the-webhook";

/** An account whose webhook answers everything with 502, unless `keys` say otherwise. */
async function account(keys = {}) {
  const sim = await startTelegram();
  const proxy = createServer((_, response) => response.writeHead(502).end());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => Promise.all([sim.close(), once(proxy.close(), "close")]));
  const webhookUrl = `http://127.0.0.1:${proxy.address().port}/hook`;
  const options = { botToken: sim.token, apiRoot: sim.apiRoot, webhookUrl, webhookSecret, ...keys };
  const context = { logger: recorder().logger, signal: new AbortController().signal };
  return {
    sim,
    listen: async () => (await telegram.connect(options, context)).listen({}),
    finding: async () => (await telegram.diagnose(options, context).next()).value,
  };
}

describe("setting the webhook", () => {
  it("ends the account if Telegram refuses the URL", async () => {
    const { listen } = await account({ webhookUrl: "http://bot.invalid/hook" });
    await expect(listen()).rejects.toThrow(AccountError);
    await expect(listen()).rejects.toThrow(/webhookUrl.*An HTTPS URL must be provided/);
  });

  it("can be tried again after an outage", async () => {
    const { sim, listen } = await account();
    sim.inject({ method: "setWebhook" }, { type: "server-error" });
    const error = await listen().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Error);
    expect(error).not.toBeInstanceOf(AccountError);
    await listen();
  });
});

describe("the doctor", () => {
  it("tells a webhook that is not set, is set, and is not reached", async () => {
    const { sim, listen, finding } = await account();
    expect(await finding()).toMatchObject({
      level: "ok",
      message: expect.stringContaining("set yet"),
    });
    await listen();
    expect((await finding()).message).toMatch(/^This account's webhook at .* is set$/);
    sim.dm().say("hello");
    await sim.idle();
    const { level, message } = await finding();
    expect(`${level}: ${message}`).toMatch(/^warning: .*502.*waiting: 1$/);
  });

  it.each([
    ["replace", {}],
    ["remove", { webhookUrl: undefined }],
  ])("says that starting would %s another program's webhook", async (verb, keys) => {
    const { sim, finding } = await account(keys);
    sim.setWebhook("https://other.invalid/its-password");
    const { level, message } = await finding();
    expect(level).toBe("failure");
    expect(message).toContain(`to other.invalid, and starting Underway would ${verb} it`);
  });
});
