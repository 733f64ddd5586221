import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startTelegram } from "@underway/simulator";
import { expect, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { ANN, labels, read } from "./testing/hosted.ts";

vi.setConfig({ testTimeout: 120_000 });

const SCRIPTED = join(
  import.meta.dirname,
  "../../../packages/agent-acp/src/testing/scripted-agent.mjs",
);
const AUTHOR = [
  "-c",
  "user.name=Test",
  "-c",
  "user.email=test@example.com",
  "-c",
  "commit.gpgSign=false",
];
const git = (cwd, line) =>
  execFileSync("git", [...AUTHOR, ...line.split(" ")], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
const notesIn = (path) => readFileSync(join(path, "notes.txt"), "utf8");
const until = (check) => vi.waitFor(check, { timeout: 30_000 });

// Scripts for the agent.
const append = (text) =>
  `process.getBuiltinModule("fs").appendFileSync("notes.txt", "${text}"); say("Wrote as " + process.env.NAME);`;
const ASK = `await ask({ toolCallId: "1", kind: "edit", title: "Edit the notes" });`;

/** An agent in a repository of its own, whose notes hold its name. */
async function coder(test, NAME, options) {
  const cwd = await folder(test, { "notes.txt": NAME });
  for (const line of ["init", "add .", "commit -m first"]) git(cwd, line);
  return {
    type: "acp",
    command: process.execPath,
    args: [SCRIPTED],
    env: { NAME },
    cwd,
    ...options,
  };
}

/** The real command, in a Telegram forum with two topics. */
async function forum(test, agents, settingsFor = () => ({})) {
  const sim = await startTelegram({ limits: "none" });
  test.onTestFinished(() => sim.close());
  const group = sim.group({ forum: true });
  const topics = [group.thread(), group.thread()];
  const account = { botToken: sim.token, apiRoot: sim.apiRoot, allowFrom: [ANN.id] };
  const config = { agents, channels: { telegram: { ...account, ...settingsFor(topics) } } };
  const dir = await folder(test, { "config.json": config });
  const { output } = underway(test, dir, ["run", "--config", "config.json"], {
    PATH: process.env.PATH,
  });
  test.onTestFailed(() => console.error(output));
  return topics;
}

/** The second topic is answered while the first waits for an approval. */
async function workSideBySide([first, second]) {
  const ask = (topic, script) => topic.say(`/**/${script}`, { from: ANN, mention: true });
  const approveButton = () => labels(first).find((label) => /Approve/.test(label));
  ask(first, ASK + append(" first"));
  await until(() => expect(approveButton()).toBeDefined());
  ask(second, append(" second"));
  await until(() => expect(read(second)).toContain("Wrote as"));
  expect(read(first)).not.toContain("Wrote as");
  first.press(approveButton(), { from: ANN });
  await until(() => expect(read(first)).toContain("Wrote as"));
}

it("runs two threads in one repository, each in its worktree", async (test) => {
  const agent = await coder(test, "app", { isolation: "worktree" });
  const topics = await forum(test, { default: agent });
  await workSideBySide(topics);
  const names = await until(() => topics.map((it) => /🌿 underway\/(\w+)/.exec(read(it))[1]));
  expect(names.map((name) => notesIn(join(agent.cwd, ".underway-worktrees", name)))).toEqual([
    "app first",
    "app second",
  ]);
  expect([notesIn(agent.cwd), git(agent.cwd, "status --porcelain")]).toEqual(["app", ""]);
});

it("runs two agents in two repositories, each in its topic", async (test) => {
  const agents = { app: await coder(test, "app"), site: await coder(test, "site") };
  const keyOf = ({ id, threadId }) => `${id}/${threadId}`;
  const topics = await forum(test, agents, ([first, second]) => ({
    chats: { [keyOf(first)]: { agent: "app" }, [keyOf(second)]: { agent: "site" } },
  }));
  await workSideBySide(topics);
  await until(() =>
    expect(topics.map(read)).toEqual([
      expect.stringContaining("Wrote as app"),
      expect.stringContaining("Wrote as site"),
    ]),
  );
  expect([notesIn(agents.app.cwd), notesIn(agents.site.cwd)]).toEqual(["app first", "site second"]);
});
