import { describe, it } from "vitest";
import { call, playground, underway, visit } from "./testing/served.ts";

describe.concurrent("the playground's server", { timeout: 180_000 }, () => {
  it("is what the bare command opens with no config, and ends cleanly", async (test) => {
    const { expect } = test;
    const { address, child, exited } = await underway(test, []);
    const url = await address();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const page = await visit(test, url);
    await page.send({ type: "choose", choices: { onFinish: "collapse", narration: "fold" } });
    await page.say("Change the discount");
    await page.expectEverywhere("[10 items]");
    await page.press("discord", "10 items");
    await page.expectEverywhere("+    if items >= 10:");
    await page.press("slack", "Approve");
    await page.expectEverywhere("1 file changed (+1 −1)");
    await page.say("When is delivery free?");
    await page.expectEverywhere("[Stop]");
    expect(page.snapshot().agent.isDemo).toBe(true);

    const second = await underway(test, ["playground", "--port", new URL(url).port]);
    expect(await second.exited).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Choose another with --port"),
    });
    child.kill("SIGINT");
    expect((await exited).status).toBe(0);
  });

  it("answers only its own page, and says what is wrong with a request", async (test) => {
    const { expect } = test;
    const { url, runs } = await playground(test);
    const { port } = new URL(url);
    const post = (body, headers = {}) =>
      call(`${url}/command`, {
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
        body: typeof body === "string" ? body : JSON.stringify(body),
      });
    const say = (text, headers?) => post({ type: "say", text }, headers);

    const home = await call(url, { headers: { host: `localhost:${port}` } });
    expect(home.status).toBe(200);
    expect(home.headers["content-security-policy"]).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
    for (const headers of [
      { host: `other.example:${port}` },
      { host: "127.0.0.1" },
      { origin: "http://other.example" },
      { origin: "http://127.0.0.1" },
      { origin: "null" },
    ]) {
      expect((await call(`${url}/snapshots`, { headers })).status).toBe(403);
      expect((await say("refused", headers)).status).toBe(403);
    }

    for (const [answer, status, cause] of [
      [say("form", { "content-type": "text/plain" }), 415, "application/json"],
      [say("x".repeat(70_000)), 413, "over 65536 bytes"],
      [say("x".repeat(2001)), 400, "Discord takes 2000 characters. Shorten it by 1."],
      [say("  "), 400, "is empty"],
      [post("{"), 400, "not JSON"],
      [post({ type: "choose", choices: { level: "loud" } }), 400, "level"],
      [post({ type: "press", platform: "slack", messageId: "1", label: "Stop" }), 409, "no longer"],
      [post({ type: "native-stop", platform: "discord" }), 409, "no longer"],
      [post({ type: "inject", trouble: "agent-failure" }), 409, "No run"],
      [call(`${url}/package.json`), 404, "nothing here"],
      [call(`${url}/file?platform=slack`), 404, "no such file"],
    ]) {
      expect(await answer).toMatchObject({ status, text: expect.stringContaining(cause) });
    }

    const page = await visit(test, url);
    expect((await say("taken", { origin: url })).status).toBe(204);
    await page.expectEverywhere("taken");
    expect(await runs()).toEqual(["taken"]);
  });
});
