import { describe, expect, it } from "vitest";
import { agent, firstAccount, FULL, load, telegram, TOKEN } from "../testing/config-files.ts";
import { describeConfig } from "./describe.ts";

const utf16 = (text) => Buffer.from(text, "utf16le");
const SAVED_AS = Object.entries({
  "UTF-8 with a mark": (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "UTF-16 LE": utf16,
  "UTF-16 BE": (text) => utf16(text).swap16(),
  "UTF-16 LE with a mark": (text) => utf16(`\uFEFF${text}`),
  "UTF-16 BE with a mark": (text) => utf16(`\uFEFF${text}`).swap16(),
});

async function meaning(content) {
  const config = await load(content);
  return [describeConfig(config).accounts, config.agents.get("default")?.options.system];
}

describe("files as they are saved", () => {
  it.each([
    ...SAVED_AS,
    ["trailing commas", (text) => text.replaceAll(/([\]}"])\n( *[}\]])/g, "$1,\n$2")],
    ["no-break spaces", (text) => text.replaceAll("  ", "\u00A0\u00A0")],
  ])("reads a config in %s", async (_, save) => {
    expect(await meaning(save(FULL))).toEqual(await meaning(FULL));
  });

  it.each(SAVED_AS)("reads a .env in %s", async (_, save) => {
    const dotEnv = save(`TELEGRAM_BOT_TOKEN="${TOKEN}"\n# mode\nexport MODE = block\n`);
    const account = await firstAccount(telegram('"streamMode": "${MODE}"'), { env: {}, dotEnv });
    expect([account.options.botToken, account.settings.streamMode]).toEqual([TOKEN, "block"]);
  });

  it("prefers the real environment to .env", async () => {
    const account = await firstAccount(telegram(""), { dotEnv: "TELEGRAM_BOT_TOKEN=stale" });
    expect(account.options.botToken).toBe(TOKEN);
  });

  it("reads Windows-1252 when only a comment needs it", async () => {
    const file = Buffer.from(`// café\n${telegram('"streamMode": "off"')}`, "latin1");
    expect((await firstAccount(file)).settings.streamMode).toBe("off");
  });
});

describe("values as they are typed", () => {
  it.each([
    ['"streamMode": " Progress"', { streamMode: "progress" }],
    ['"streamMode": false', { streamMode: "off" }],
    ['"nativeStreaming": "True"', { nativeStreaming: true }],
    ['"requireMention": "false"', { requireMention: false }],
    ['"approvalTimeoutMs": "30000"', { approvalTimeoutMs: 30_000 }],
    ['"approvalTimeoutMs": "${UNSET:-5000}"', { approvalTimeoutMs: 5000 }],
    ['"allowFrom": [1234567890123456789, " 42 "]', { allowFrom: ["1234567890123456789", "42"] }],
    ['"allowChats": -1001234', { allowChats: ["-1001234"] }],
    ['"approvers": "@ann:example.org"', { approvers: ["@ann:example.org"] }],
    [
      '"progress": { "toolStages": { "x": "Reading" } }',
      { progress: { toolStages: { x: "reading" } } },
    ],
    [
      '"progress": { "toolMessages": { "a": "$${price}", "b": ["c"] } }',
      { progress: { toolMessages: { a: "${price}", b: ["c"] } } },
    ],
  ])("reads %s", async (keys, settings) => {
    expect((await firstAccount(telegram(keys))).settings).toMatchObject(settings);
  });

  it("reads a channel's own keys just as kindly", async () => {
    const { options } = await firstAccount(telegram(`"botToken": " ${TOKEN}\\n", "port": "80"`));
    expect(options).toEqual({ botToken: TOKEN, port: 80 });
  });

  it.each([
    "Rules:\n\tBe brief.\r\nBe kind.",
    "C:\\temp\\new",
    "Q: why?\nA:\nbecause",
    "“quoted” // text",
  ])("keeps the text %j", async (system) => {
    const { agents } = await load(
      agent(`"type": "llm", "model": "m", "system": ${JSON.stringify(system)}`),
    );
    expect(agents.get("default")?.options.system).toBe(system);
  });

  it("does not expand what a variable holds", async () => {
    const { agents } = await load(agent('"type": "command", "command": "x", "args": "${A}"'), {
      env: { A: "${B}" },
    });
    expect(agents.get("default")?.options.args).toEqual(["${B}"]);
  });
});
