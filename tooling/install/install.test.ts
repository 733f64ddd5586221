// Follows docs/install.md in folders outside the checkout. It needs the npm registry.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { startDiscord, startSlack, startTelegram } from "../../packages/simulator/src/index.ts";
import { exportsOf, packagesIn, readManifest, ROOT } from "../workspace.mjs";
import { run, runAs, start, userIn } from "./processes.ts";

vi.setConfig({ testTimeout: 600_000, hookTimeout: 900_000 });

const ANN = { id: "1001", name: "Ann" };
const ECHO = `export default async function* ({ text }) { yield { type: "text_delta", text: "Echo: " + text }; }`;
const LIST_SDKS = `--import=${pathToFileURL(join(ROOT, "apps/cli/fixtures/list-imports.mjs")).href}`;
const OTEL = `--import=${pathToFileURL(join(ROOT, "apps/cli/fixtures/otel.mjs")).href}`;
const LOOPBACK_URL = /http:\/\/(?:127\.0\.0\.1|localhost):\d+\S*/;
/** The declarations of grammy and of the AI SDK import these, and do not depend on them. */
const SDK_TYPES = "@types/node-fetch@2 @types/json-schema@7";
const LINTERS = ["publint@0.3.25", "@arethetypeswrong/core@0.18.5"];
const GIT_URL = `git+${pathToFileURL(ROOT).href}`;
/** All that an install may write in a home: npm's and pnpm's caches, and the global prefix. */
const CACHES = [".npm", ".cache/pnpm", ".local/share/pnpm", ".local/state/pnpm", "global"];
const LIBRARIES = packagesIn("packages").map(({ manifest }) => manifest.name);
const ENTRY_POINTS = Object.entries<string>(exportsOf(packagesIn("packages"), "default"))
  .filter(([, file]) => file.endsWith(".js"))
  .map(([specifier]) => specifier);

const outside = mkdtempSync(join(tmpdir(), "underway-install-"));
afterAll(() => rmSync(outside, { recursive: true, force: true }));

const eventually = (check) => vi.waitFor(check, { timeout: 90_000 });

/** A new folder of files. Objects are written as JSON. */
function folder(files = {}, within = outside) {
  const dir = mkdtempSync(join(within, "in a folder-"));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(dir, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return dir;
}

const newProject = () => folder({ "package.json": { private: true, type: "module" } });

async function simulated(startPlatform) {
  const platform = await startPlatform();
  onTestFinished(() => platform.close());
  const { token: botToken, appToken, apiRoot } = platform;
  return { platform, account: { botToken, appToken, apiRoot } };
}

/** A folder whose config has the echoing agent answer on these channels. */
function configured(channels, within?) {
  const agents = { default: { type: "module", path: "echo.mjs" } };
  const config = { agents, defaults: { allowFrom: [ANN.id] }, channels };
  return folder({ "config.json": config, "echo.mjs": ECHO }, within);
}

async function expectAnswer(platform) {
  const chat = platform.dm(ANN);
  chat.say("hello");
  await eventually(() => expect(chat.botMessages().map((it) => it.text)).toEqual(["Echo: hello"]));
}

const [home, temporary] = [join(outside, "home"), join(outside, "tmp")];
const prefix = join(home, "global");
for (const path of [join(prefix, "lib"), temporary]) mkdirSync(path, { recursive: true });
/** With a cache for turbo, so that the last commit is compiled only once. */
const user = { ...userIn(home, temporary), TURBO_CACHE_DIR: join(outside, "turbo") };
const gitProject = newProject();
const libraryProject = newProject();
const vendor = join(libraryProject, "vendor");
const TARBALL = {
  route: "the tarball, installed globally",
  underway: join(prefix, "bin/underway"),
  installed: join(prefix, "lib/node_modules/underway"),
};
const GIT = {
  route: "the last commit, installed from a git URL",
  underway: join(gitProject, "node_modules/.bin/underway"),
  installed: join(gitProject, "node_modules/underway"),
};

async function installFromCheckout() {
  const packed = folder();
  await run(ROOT, "npm", "pack", "--pack-destination", packed);
  await runAs(user, packed, "npm", "install", "--global", `./${readdirSync(packed)[0]}`);

  await run(ROOT, "npm", "run", "pack-libraries", "--", vendor, ...LIBRARIES);
  const nodeTypes = `@types/node@${readManifest(".").devDependencies["@types/node"]}`;
  await run(libraryProject, "sh", "-c", `npm install ./vendor/*.tgz "${nodeTypes}" ${SDK_TYPES}`);
}

beforeAll(async () => {
  const fromGit = runAs(user, gitProject, "npm", "install", GIT_URL);
  // Both end before a failure is reported, so that nothing writes to a folder that is being removed.
  const results = await Promise.allSettled([installFromCheckout(), fromGit]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
});

it("changes nothing in the user's home but the caches and the global prefix", () => {
  const isNear = (path, cache) =>
    `${path}/`.startsWith(`${cache}/`) || cache.startsWith(`${path}/`);
  const written = readdirSync(home, { recursive: true });
  expect(written.filter((path) => !CACHES.some((cache) => isNear(path, cache)))).toEqual([]);
  expect(readdirSync(join(prefix, "lib/node_modules"))).toEqual(["underway"]);
  expect(readdirSync(join(prefix, "bin"))).toEqual(["underway"]);
});

it("refuses a global install from a git URL, leaves nothing, and says what works", async () => {
  const empty = folder();
  mkdirSync(join(empty, "lib"));
  const env = { ...user, npm_config_prefix: empty };
  const { status, stderr } = await start(folder(), ["npm", "install", "-g", GIT_URL], env).exited;
  expect(status).not.toBe(0);
  expect(stderr).toContain(`npm pack "${GIT_URL}`);
  const left = readdirSync(empty, { recursive: true });
  expect(left.filter((path) => !["bin", "lib", "lib/node_modules"].includes(path))).toEqual([]);
});

it("starts in a fresh clone without the benchmark's peers, which come with the tools", async () => {
  const clone = join(outside, "clone");
  const hasPeers = () =>
    readdirSync(join(clone, "node_modules/.pnpm")).some((it) => it.startsWith("@chat-adapter"));
  await run(outside, "git", "clone", "--quiet", ROOT, clone);
  expect(await runAs(user, clone, "npm", "start", "--", "--help")).toContain("Usage: underway");
  expect(hasPeers()).toBe(false);
  // As `npm test` begins. A later start takes nothing away.
  await runAs(user, clone, process.execPath, "tooling/run.mjs", "turbo", "--version");
  await runAs(user, clone, "npm", "start", "--", "--help");
  expect(existsSync(join(clone, "apps/bench/node_modules/chat/package.json"))).toBe(true);
  expect(hasPeers()).toBe(true);
});

describe.for([TARBALL, GIT])("$route", ({ underway, installed }) => {
  it("tells its version", async () => {
    expect(await run(folder(), underway, "--version")).toBe(`${readManifest(".").version}\n`);
  });

  it("holds only the bundle, every part of which can be loaded", async () => {
    const entries = readdirSync(installed).filter((name) => name !== "node_modules");
    expect(entries.sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
    const dist = join(installed, "dist");
    const parts = readdirSync(dist).filter((name) => name.endsWith(".js") && name !== "main.js");
    const imports = parts.map((name) => `import "./${name}";`).join("");
    await run(dist, process.execPath, "--input-type=module", "--eval", imports);
  });

  it("serves the playground, and all that its page refers to", async () => {
    const { child, output, exited } = start(folder(), [underway]);
    await eventually(() => expect(output.stdout + output.stderr).toMatch(LOOPBACK_URL));
    const [url] = LOOPBACK_URL.exec(output.stdout + output.stderr);
    const page = await (await fetch(url)).text();
    const assets = [...page.matchAll(/(?:src|href)="([^"#]+)"/g)].map(([, path]) => path);
    expect(assets).toContainEqual(expect.stringMatching(/\.js$/));
    for (const path of assets) expect((await fetch(new URL(path, url))).status).toBe(200);
    child.kill("SIGTERM");
    expect(await exited).toMatchObject({ status: 0 });
  });

  it("plays the demo, which reads its sample folder", async () => {
    const { status, stdout } = await start(folder(), [underway, "demo"]).exited;
    expect(status).toBe(0);
    expect(stdout.split("The chat at the end:")[1]).toContain("shop/pricing.py");
  });

  it.for([
    { channel: "telegram", sdk: "grammy", startPlatform: startTelegram },
    { channel: "discord", sdk: "discord.js", startPlatform: startDiscord },
    { channel: "slack", sdk: "@slack/bolt", startPlatform: startSlack },
  ])("answers on $channel, and loads only $sdk", async ({ channel, sdk, startPlatform }) => {
    const { platform, account } = await simulated(startPlatform);
    const dir = configured({ [channel]: account });
    const { child, output, exited } = start(dir, [underway, "run"], { NODE_OPTIONS: LIST_SDKS });
    await eventually(() => expect(output.stderr).toContain("is listening"));
    await expectAnswer(platform);
    child.kill("SIGTERM");
    expect(await exited).toMatchObject({ status: 0, stdout: sdk });
  });

  it("gives its spans to an SDK that has its own copy of OpenTelemetry's API", async () => {
    const { platform, account } = await simulated(startTelegram);
    const dir = configured({ telegram: account });
    const { child, exited } = start(dir, [underway, "run"], { NODE_OPTIONS: OTEL });
    await expectAnswer(platform);
    child.kill("SIGTERM");
    expect((await exited).stdout).toContain("name: 'invoke_agent default'");
  });
});

describe("the libraries", () => {
  it.for(LIBRARIES)("%s holds no tests, sources or build notes", (name) => {
    const files = readdirSync(join(libraryProject, "node_modules", name), { recursive: true });
    const stray = /\.test\.|(?:^|\/)(?:src|testing)(?:\/|$)|tsbuildinfo|\.turbo/;
    const own = files.filter((file) => !file.startsWith("node_modules"));
    expect(own.filter((file) => stray.test(file))).toEqual([]);
    const needed = ["LICENSE", "README.md", "dist/index.js", "dist/index.d.ts"];
    expect(own).toEqual(expect.arrayContaining(needed));
  });

  it("pass publint and attw", async () => {
    const linters = newProject();
    await run(linters, "npm", "install", ...LINTERS);
    cpSync(join(import.meta.dirname, "fixtures/lint-tarballs.mjs"), join(linters, "lint.mjs"));
    const tarballs = readdirSync(vendor).map((name) => join(vendor, name));
    const found = JSON.parse(await run(linters, process.execPath, "lint.mjs", ...tarballs));
    expect(found).toEqual(Object.fromEntries(LIBRARIES.map((name) => [name, []])));
  });

  it("type-check strictly, load, and answer through the project's own SDKs", async () => {
    cpSync(join(import.meta.dirname, "fixtures/bot.mts"), join(libraryProject, "bot.mts"));
    const imports = ENTRY_POINTS.map((name, index) => `export * as _${index} from "${name}";`);
    writeFileSync(join(libraryProject, "all.mts"), imports.join("\n"));
    const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
    const flags = "--strict --module nodenext --target es2023 --types node".split(" ");
    await run(libraryProject, process.execPath, tsc, ...flags, "all.mts", "bot.mts");
    await run(libraryProject, process.execPath, "all.mjs");
    expect(await start(libraryProject, [process.execPath, "bot.mjs"]).exited).toMatchObject({
      status: 0,
      stdout: "Echo: telegram\nEcho: discord\nEcho: slack\n",
    });
  });

  it("make a channel that the command understands, though each has its own copies", async () => {
    const { platform, account } = await simulated(startTelegram);
    const accounts = { good: account, bad: { ...account, botToken: "999:refused" } };
    const dir = configured({ telegram: { package: "./channel.mjs", accounts } }, libraryProject);
    const channel = 'export { telegram as default } from "@underway/channel-telegram";';
    writeFileSync(join(dir, "channel.mjs"), channel);
    const { output } = start(dir, [TARBALL.underway, "run"]);
    await eventually(() => expect(output.stderr).toMatch(/telegram\/bad cannot run: .*botToken/));
    await expectAnswer(platform);
  });
});
