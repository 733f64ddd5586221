// Writes packages/channel-NAME from channel-template/, and adds it to the lockfile.
//   new-channel.mjs NAME
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const NAME = /^[a-z][a-z\d]*(-[a-z\d]+)*$/;
const MAX_NAME_CHARS = 40;
/** Keeps the compiler, the linters and the test runner from taking the template for source. */
const SUFFIX = ".tmpl";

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

function write(name, folder) {
  const delivery = JSON.parse(readFileSync(join(root, "packages/delivery/package.json"), "utf8"));
  const words = name.split("-");
  const values = {
    id: name,
    Title: words.map((word) => word[0].toUpperCase() + word.slice(1)).join(" "),
    ENV: words.join("_").toUpperCase(),
    zod: delivery.dependencies.zod,
  };
  for (const path of readdirSync(template, { recursive: true })) {
    if (!path.endsWith(SUFFIX)) continue;
    const file = join(root, folder, path.slice(0, -SUFFIX.length));
    const text = readFileSync(join(template, path), "utf8");
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      text.replace(/__(id|Title|ENV|zod)__/g, (_, key) => values[key]),
    );
  }
}

function succeeds(...command) {
  const args = [join(import.meta.dirname, "run.mjs"), ...command];
  return spawnSync(process.execPath, args, { stdio: "inherit" }).status === 0;
}

const [name, ...extra] = process.argv.slice(2);
if (name === undefined || extra.length > 0) fail("Usage: npm run new-channel -- NAME");
const why = objection(name);
if (why) fail(why);

const folder = `packages/channel-${name}`;
write(name, folder);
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
