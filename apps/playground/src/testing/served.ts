import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MAIN = join(import.meta.dirname, "../../../cli/dist/main.js");

export const SECRET = "987654:a-real-accounts-token";
/** Only a guard against hangs. */
export const PATIENCE = { timeout: 50_000, interval: 100 };

const CONFIG = {
  agents: { default: { type: "module", path: join(import.meta.dirname, "agent.mjs") } },
  channels: { telegram: { botToken: "${REAL_TOKEN}", apiRoot: "${REAL_API}" } },
};

/** Starts the built command in a folder of its own, with none of the caller's variables. */
export async function underway({ onTestFinished }, args, { files = {}, env = {} } = {}) {
  const dir = await mkdtemp(join(tmpdir(), "underway-playground-"));
  for (const [name, text] of Object.entries(files)) await writeFile(join(dir, name), text);
  const child = spawn(process.execPath, [MAIN, ...args], { cwd: dir, env });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const exited = once(child, "close").then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
    await rm(dir, { recursive: true, force: true });
  });
  const address = () =>
    Promise.race([
      once(child.stdout, "data").then(() => /http\S+/.exec(output.stdout)[0]),
      exited.then(({ stderr }) => Promise.reject(new Error(stderr))),
    ]);
  return { dir, child, exited, address, output };
}

/** A playground with the agent of `agent.mjs`, whose config has an account that must stay unused. */
export async function playground(test) {
  const realCalls = [];
  const real = createServer((call, response) => {
    realCalls.push(call.url);
    response.writeHead(401).end();
  });
  await once(real.listen(0, "127.0.0.1"), "listening");
  test.onTestFinished(() => void real.close());

  const { dir, address, output } = await underway(
    test,
    ["playground", "--port=0", "--config=my.json"],
    {
      files: { "my.json": JSON.stringify(CONFIG) },
      env: { REAL_TOKEN: SECRET, REAL_API: `http://127.0.0.1:${real.address().port}` },
    },
  );
  return {
    url: await address(),
    realCalls,
    log: () =>
      output.stderr
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    runs: async () => (await readFile(join(dir, "runs"), "utf8")).trim().split("\n"),
    endSearch: () => writeFile(join(dir, "found"), ""),
  };
}

/** One request, with whatever headers a test wants. `fetch` would not send a Host of its own. */
export async function call(url, { method = "GET", headers = {}, body = "" } = {}) {
  const [response] = await once(request(url, { method, headers }).end(body), "response");
  const text = Buffer.concat(await response.toArray()).toString();
  return { status: response.statusCode, headers: response.headers, text };
}

/** Does what the page does, without a browser. */
export async function visit({ onTestFinished, expect }, url) {
  const feed = request(`${url}/snapshots`).end();
  onTestFinished(() => void feed.destroy());
  const [response] = await once(feed, "response");
  let received = "";
  response.setEncoding("utf8").on("data", (text) => (received += text));
  response.on("error", () => {});
  const snapshot = () => JSON.parse(/^data: (.*)/ms.exec(received.split("\n\n").at(-2))[1]);
  const post = (path, type, body) =>
    call(url + path, { method: "POST", headers: { "content-type": type }, body });
  const send = (command) => post("/command", "application/json", JSON.stringify(command));
  const messages = (platform) => snapshot().panes.find((it) => it.platform === platform).messages;
  const textOf = ({ text, cards, buttons, files }) =>
    [text, ...cards.map((it) => it.text), ...files.map((it) => it.name)]
      .concat(buttons.map((it) => `[${it.label}]`))
      .join("\n");
  const chats = () =>
    snapshot().panes.map((pane) =>
      pane.messages
        .filter((it) => it.author.bot)
        .map(textOf)
        .join("\n"),
    );

  return {
    snapshot,
    chats,
    messages,
    send,
    received: () => received,
    say: (text) => send({ type: "say", text }),
    load: (body) => post("/recording?name=run.jsonl", "application/octet-stream", body),
    press(platform, label) {
      const { id } = messages(platform).findLast((it) => textOf(it).includes(`[${label}]`));
      return send({ type: "press", platform, messageId: id, label });
    },
    expectEverywhere: (text) =>
      expect.poll(chats, PATIENCE).toEqual(Array(3).fill(expect.stringContaining(text))),
  };
}
