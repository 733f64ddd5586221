// Writes packages/channel-NAME from channel-template/, and adds it to the lockfile.
//   new-channel.mjs NAME [--webhook]
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const NAME = /^[a-z][a-z\d]*(-[a-z\d]+)*$/;
const MAX_NAME_CHARS = 40;
/** Keeps the compiler, the linters and the test runner from taking the template for source. */
const SUFFIX = ".tmpl";
/** The template's folder of the files that `--webhook` adds or replaces. */
const WEBHOOK = "webhook";

const root = join(import.meta.dirname, "..");
const template = join(import.meta.dirname, "channel-template");

function fail(message, status = 2) {
  console.error(message);
  process.exit(status);
}

function objection(name) {
  if (!NAME.test(name) || name.length > MAX_NAME_CHARS)
    return `${JSON.stringify(name)} cannot name a channel. Use up to ${MAX_NAME_CHARS} lower-case letters, digits and single hyphens, starting with a letter, as in "matrix" or "google-chat".`;
  if (name.startsWith("channel-")) return 'Leave out "channel-", which is added for you.';
  if (existsSync(join(root, "packages", `channel-${name}`)))
    return `packages/channel-${name} exists already. Choose another name, or remove it first.`;
  return undefined;
}

function write(name, folder, from) {
  const delivery = JSON.parse(readFileSync(join(root, "packages/delivery/package.json"), "utf8"));
  const words = name.split("-");
  const capitalized = words.map((word) => word[0].toUpperCase() + word.slice(1));
  const values = {
    id: name,
    Title: capitalized.join(" "),
    Pascal: capitalized.join(""),
    camel: words[0] + capitalized.slice(1).join(""),
    ENV: words.join("_").toUpperCase(),
    zod: delivery.dependencies.zod,
  };
  for (const path of readdirSync(from, { recursive: true })) {
    if (!path.endsWith(SUFFIX) || path.startsWith(WEBHOOK)) continue;
    const file = join(root, folder, path.slice(0, -SUFFIX.length));
    const text = readFileSync(join(from, path), "utf8");
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      text.replace(/__(id|Title|Pascal|camel|ENV|zod)__/g, (_, key) => values[key]),
    );
  }
}

function succeeds(...command) {
  const script = join(import.meta.dirname, "run.mjs");
  return spawnSync(process.execPath, [script, ...command], { stdio: "inherit" }).status === 0;
}

const args = process.argv.slice(2);
const [name, ...extra] = args.filter((arg) => arg !== "--webhook");
if (name === undefined || extra.length > 0) fail("Usage: npm run new-channel -- NAME [--webhook]");
const why = objection(name);
if (why) fail(why);

const folder = `packages/channel-${name}`;
write(name, folder, template);
if (args.includes("--webhook")) write(name, folder, join(template, WEBHOOK));
if (!succeeds("pnpm", "install", "--no-frozen-lockfile", "--prefer-offline", "--loglevel=error")) {
  // Every other command installs with a frozen lockfile, and would fail on a package that it lacks.
  rmSync(join(root, folder), { recursive: true });
  fail(`The lockfile could not be updated, so ${folder} was removed again.`, 1);
}
// Where lines break depends on the length of the name.
if (!succeeds("oxfmt", folder)) fail(`${folder} is written, but could not be formatted.`, 1);

console.log(`Wrote ${folder}, which talks to a stand-in platform. Test it with

  npm run pnpm -- --filter channel-${name} test

and see docs/writing-a-channel.md for what to replace.`);
