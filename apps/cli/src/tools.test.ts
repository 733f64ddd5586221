import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { expect, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { ANN, read } from "./testing/hosted.ts";

const EVERYTHING = createRequire(join(import.meta.dirname, "../../../packages/agent-llm/")).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);
const eventually = (check) => vi.waitFor(check, { timeout: 40_000 });

it("the built-in agent writes only what is approved, on every platform, and shows an MCP tool's progress", async (test) => {
  const servers = {
    telegram: await startTelegram({ limits: "none" }),
    discord: await startDiscord(),
    slack: await startSlack(),
  };
  const model = new LLMock({ port: 0, host: "127.0.0.1" });
  const write = (path) => ({ name: "write_file", arguments: { path, content: "Written" } });
  const calls = (userMessage, ...toolCalls) =>
    model.on({ userMessage, hasToolResult: false }, { toolCalls });
  for (const id of Object.keys(servers))
    calls(id, write(`${id}-yes.txt`), write(`${id}-no.txt`), write("../outside.txt"));
  calls("slow", {
    name: "mcp__all__trigger-long-running-operation",
    arguments: { duration: 4, steps: 4 },
  });
  model.on({ hasToolResult: true }, { content: "Finished." });
  await model.start();
  test.onTestFinished(() =>
    Promise.all([model.stop(), ...Object.values(servers).map((it) => it.close())]),
  );

  const agent = {
    type: "llm",
    provider: "openai-compatible",
    baseUrl: `${model.url}/v1`,
    model: "m",
    workspace: "work",
    tools: ["write_file"],
    mcpServers: { all: { command: process.execPath, args: [EVERYTHING, "stdio"] } },
    policy: { "mcp__all__trigger-*": "allow" },
  };
  const channels = Object.fromEntries(
    Object.entries(servers).map(([id, { token, appToken, apiRoot }]) => [
      id,
      { botToken: token, appToken, apiRoot },
    ]),
  );
  const defaults = { allowFrom: ["*"], approvers: [ANN.id] };
  const dir = await folder(test, {
    "config.json": { agents: { default: agent }, defaults, channels },
  });
  mkdirSync(join(dir, "work"));
  const { child, output, exited } = underway(test, dir, ["run"]);
  await eventually(() => expect(output.stderr.match(/is listening/g)).toHaveLength(3));

  const slow = servers.telegram.dm({ id: "1003", name: "Cy" });
  slow.say("slow");
  await Promise.all(
    Object.entries(servers).map(async ([id, server]) => {
      const chat = server.dm(ANN);
      chat.say(id);
      for (const [file, label] of [
        ["yes", "Approve"],
        ["no", "Deny"],
      ]) {
        await eventually(() =>
          chat.press(label, {
            from: ANN,
            messageId: chat.botMessages().find((it) => it.text.includes(`-${file}.txt`)).id,
          }),
        );
      }
      await eventually(() => expect(read(chat)).toMatch(/Finished\.[^]*🚫 write_file/));
      expect(readFileSync(join(dir, "work", `${id}-yes.txt`), "utf8")).toBe("Written");
      expect([
        existsSync(join(dir, "work", `${id}-no.txt`)),
        existsSync(join(dir, "outside.txt")),
      ]).toEqual([false, false]);
    }),
  );
  await eventually(() => expect(read(slow)).toBe("Finished."));
  expect(
    slow
      .history()
      .map((it) => it.text)
      .join("\n"),
  ).toMatch(/▓+░+ \d+%/);

  child.kill("SIGTERM");
  expect((await exited).status).toBe(0);
});
