// Writes a tarball of each named library, and of each of ours that it needs, into a folder.
//   pack-libraries.mjs FOLDER NAME...
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import {
  build,
  packagesIn,
  readManifest,
  ROOT,
  SCOPE,
  SOURCE_CONDITION,
  withDependencies,
} from "./workspace.mjs";

const COMPILED = /\.(?:js|d\.ts)$/;
const libraries = new Map(packagesIn("packages").map(({ manifest }) => [manifest.name, manifest]));

function refuse(why) {
  const known = [...libraries.keys()].map((name) => name.slice(SCOPE.length));
  console.error(`${why}\nThe libraries are ${known.join(", ")}.`);
  process.exit(2);
}

/** The manifest, less all that has a meaning only in the workspace. */
function manifestText(manifest) {
  const { engines } = readManifest(".");
  const omitted = ["scripts", "devDependencies", SOURCE_CONDITION];
  const released = (key, value) => {
    if (omitted.includes(key)) return undefined;
    return value === "workspace:^" ? `^${libraries.get(key).version}` : value;
  };
  return `${JSON.stringify({ ...manifest, engines }, released, 2)}\n`;
}

/** What the library is for, how it is imported, and where its manual is. */
function readmeText({ name, description, exports, peerDependencies = {} }) {
  const entryPoints = Object.keys(exports)
    .filter((subpath) => subpath !== "./internal")
    .map((subpath) => `- \`${name}${subpath.slice(1)}\``);
  const peers = Object.entries(peerDependencies).map(([peer, range]) => `- \`${peer}@${range}\``);
  const paragraphs = [
    `# ${name}`,
    `${description}.`,
    "It is a part of Underway, which shows what an AI agent is doing, live, in the chat where someone asked.",
    `It is an ES module with types, for Node \`${readManifest(".").engines.node}\`. Import from:`,
    entryPoints.join("\n"),
    ...(peers.length > 0 ? ["It shares these with your project:", peers.join("\n")] : []),
    "The manual is in the checkout that this was packed from. Begin with `README.md`. `docs/install.md` says how to install the libraries, and `docs/architecture.md` what each is for.",
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

function stage({ folder, manifest }, to) {
  const [src, dist] = [join(ROOT, folder, "src"), join(ROOT, folder, "dist")];
  // The compiler leaves its own notes in dist, and the output of sources that are gone.
  const hasSource = (path) => {
    const stem = src + path.slice(dist.length).replace(COMPILED, "");
    return ["", ".ts", ".tsx"].some((extension) => existsSync(stem + extension));
  };
  cpSync(dist, join(to, "dist"), { recursive: true, filter: hasSource });
  for (const path of manifest.files.filter((it) => it !== "dist")) {
    cpSync(join(ROOT, folder, path), join(to, path), { recursive: true });
  }
  cpSync(join(ROOT, "LICENSE"), join(to, "LICENSE"));
  writeFileSync(join(to, "README.md"), readmeText(manifest));
  writeFileSync(join(to, "package.json"), manifestText(manifest));
}

const [target, ...asked] = process.argv.slice(2);
if (asked.length === 0) refuse("Usage: npm run pack-libraries -- FOLDER NAME...");
const names = asked.map((name) => (name.startsWith(SCOPE) ? name : SCOPE + name));
for (const name of names) if (!libraries.has(name)) refuse(`There is no library ${name}.`);

build(names);

const staging = mkdtempSync(join(tmpdir(), "underway-pack-"));
process.on("exit", () => rmSync(staging, { recursive: true, force: true }));
const staged = withDependencies(names).map((library) => {
  const folder = `./${basename(library.folder)}`;
  stage(library, join(staging, folder));
  return folder;
});

// npm runs a script in the root, and says in INIT_CWD where the command was typed.
const destination = resolve(process.env.INIT_CWD ?? ".", target);
mkdirSync(destination, { recursive: true });
const { status, error } = spawnSync("npm", ["pack", "--loglevel=error", ...staged], {
  cwd: staging,
  env: { ...process.env, npm_config_pack_destination: destination },
  shell: process.platform === "win32",
  stdio: "inherit",
});
if (error) console.error(error.message);
process.exitCode = status ?? 1;
