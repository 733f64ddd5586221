import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startTelegram } from "@underway/simulator";
import { describe, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";

const MAIN = join(import.meta.dirname, "../dist/main.js");
const AGENT = fileURLToPath(new URL("../fixtures/careless-agent.mjs", import.meta.url));

const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });
const read = (chat) => chat.botMessages().map((message) => message.text);

async function deployment(test) {
  const sim = await startTelegram();
  test.onTestFinished(() => sim.close());
  const config = {
    shutdownGraceMs: 0,
    agents: { default: { type: "module", path: AGENT } },
    channels: { telegram: { apiRoot: sim.apiRoot, allowFrom: ["*"] } },
  };
  const dir = await folder(test, { "config.json": config, log: "" });
  const env = { TELEGRAM_BOT_TOKEN: sim.token };
  const chat = sim.dm();

  async function expectAnswer(text) {
    const before = read(chat);
    chat.say(text);
    await eventually(() => test.expect(read(chat)).toEqual([...before, `Answer to ${text}`]));
  }
  function expectLogged(log) {
    for (const where of ["the module", "a listener", "a promise", "a timer"]) {
      test.expect(log).toContain(`Thrown by ${where}`);
    }
    test.expect(log).toMatch(/at fail .*careless-agent/);
    test.expect(log).not.toContain(sim.token);
  }
  const start = (...args) => underway(test, dir, args, env);
  return { dir, env, chat, start, expectAnswer, expectLogged };
}

describe.concurrent("an agent that throws outside its stream", () => {
  it("is logged by run, which goes on answering", async (test) => {
    const { start, expectAnswer, expectLogged } = await deployment(test);
    const { child, exited } = start("run");
    await expectAnswer("one");
    await expectAnswer("two");
    child.kill("SIGTERM");
    const { status, stderr } = await exited;
    test.expect(status).toBe(0);
    expectLogged(stderr);
  });

  it("is logged by send, which delivers the answer", async (test) => {
    const { chat, start, expectLogged } = await deployment(test);
    chat.say("Hello");
    const { status, stderr } = await start("send", "telegram", "--chat", chat.id, "one").exited;
    test.expect([status, read(chat)]).toEqual([0, ["Answer to one"]]);
    expectLogged(stderr);
  });

  it("is logged by chat, which answers each line", async (test) => {
    const { child, exited } = (await deployment(test)).start("chat");
    child.stdin.end("one\ntwo\n");
    const { status, stdout, stderr } = await exited;
    test.expect(stdout).toMatch(/Answer to one.*Answer to two/s);
    test.expect(stderr).toContain("Thrown by a listener");
    test.expect(status).toBe(0);
  });
});

describe.concurrent("output that cannot be written", () => {
  it("does not stop send when its pipes close", async (test) => {
    const { chat, start } = await deployment(test);
    chat.say("Hello");
    const { child, exited } = start("send", "telegram", "--chat", chat.id, "one");
    child.stdout.destroy();
    child.stderr.destroy();
    test.expect([(await exited).status, read(chat)]).toEqual([0, ["Answer to one"]]);
  });

  it("ends chat, whose stdout is the chat", async (test) => {
    const { child, exited } = underway(test, await folder(test), ["chat"]);
    child.stdout.destroy();
    child.stdin.write("/help\n");
    test.expect((await exited).status).toBe(0);
  });

  it("does not stop run on a full disk, and the log says later what it lost", async (test) => {
    const { dir, env, expectAnswer } = await deployment(test);
    // A sparse log that is already over the limit on a file's size refuses every write.
    const log = join(dir, "log");
    await truncate(log, 2 ** 28);
    const script = 'ulimit -f 100000 && exec "$@" >>log 2>&1';
    const child = spawn("/bin/sh", ["-c", script, "sh", process.execPath, MAIN, "run"], {
      cwd: dir,
      env,
    });
    test.onTestFinished(() => void child.kill("SIGKILL"));
    const exited = once(child, "exit");

    await expectAnswer("one");
    await truncate(log);
    await expectAnswer("two");
    child.kill("SIGTERM");
    test.expect(await exited).toEqual([0, null]);
    test
      .expect(await readFile(log, "utf8"))
      .toMatch(/"lines":\d+,"cause":"EFBIG.*could not be written/);
  });
});
