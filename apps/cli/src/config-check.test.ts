import { describe, it } from "vitest";
import { folder, underway } from "./testing/cli.ts";

const TOKEN = "123456:a-secret-bot-token";
const ZOD = new URL("../node_modules/zod/index.js", import.meta.url).href;

describe.concurrent("config check", () => {
  it("prints effective settings as JSON, for a channel from a package too", async (test) => {
    const { expect } = test;
    const dir = await folder(test, {
      "config.json": {
        defaults: { streamMode: "block" },
        channels: { telegram: { streamMode: "off" }, pigeon: { package: "./pigeon.mjs" } },
      },
      "pigeon.mjs": `import { z } from ${JSON.stringify(ZOD)};
        export default { id: "pigeon", accountSchema: z.strictObject({}), connect() {} };`,
    });
    const env = { TELEGRAM_BOT_TOKEN: TOKEN };
    const { status, stdout } = await underway(test, dir, ["config", "check", "--json"], env).exited;
    expect(status).toBe(0);
    expect(JSON.parse(stdout).accounts).toMatchObject([
      { channel: "telegram", account: "default", streamMode: "off" },
      { channel: "pigeon", account: "default", streamMode: "block" },
    ]);
    expect(stdout).not.toContain("a-secret");
  });

  it("exits with 2 and a suggestion for a fault", async (test) => {
    const { expect } = test;
    const channels = { telegram: { botToken: TOKEN, streamode: "off" } };
    const dir = await folder(test, { "config.json": { channels } });
    const { status, stderr } = await underway(test, dir, ["config", "check"]).exited;
    expect(status).toBe(2);
    expect(stderr).toMatch(/^\S*config\.json:1: channels\.telegram\.streamode: .*streamMode.*\n$/);
  });
});
