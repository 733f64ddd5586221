// Builds dist/, the installable `underway` command: our own packages bundled, with their data files.
// npm runs it as `prepare`, for `npm pack` and for an install from git.
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build, CLI, exportsOf, readManifest, ROOT, withDependencies } from "./workspace.mjs";

const OUT = join(ROOT, "dist");
/** The folder of `OUT` where data files keep the paths that they have in the repository. */
const DATA = "data";
const OWN_LOCATION = /\bimport\.meta\.(url|dirname|filename)\b/g;

/** Tells each module that it is in its old place under `DATA`, so that its relative paths hold. */
const relocate = {
  name: "relocate",
  setup(bundler) {
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (source.search(OWN_LOCATION) < 0) return undefined;
      const place = [DATA, ...relative(ROOT, path).split(sep)].join("/");
      const url = `new URL(${JSON.stringify(place)}, import.meta.url)`;
      const locations = {
        url: `${url}.href`,
        dirname: `relocatedPath(new URL(".", ${url})).slice(0, -1)`,
        filename: `relocatedPath(${url})`,
      };
      const moved = source.replace(OWN_LOCATION, (_, key) => locations[key]);
      const contents = `${moved}\nimport { fileURLToPath as relocatedPath } from "node:url";`;
      return { contents };
    });
  },
};

/** What a package reads at run time: its `files`, less the compiler's output. */
function dataOf({ folder, manifest }) {
  const paths = (manifest.files ?? []).map((path) => join(folder, path));
  const dist = join(folder, "dist");
  if (!paths.includes(dist)) return paths;
  // A folder with no declarations is the work of another tool, such as a built page.
  const built = readdirSync(join(ROOT, dist))
    .map((name) => join(dist, name))
    .filter((path) => statSync(join(ROOT, path)).isDirectory())
    .filter((path) => !readdirSync(join(ROOT, path), { recursive: true }).some(isDeclaration));
  return [...paths.filter((path) => path !== dist), ...built];
}

function isDeclaration(path) {
  return path.endsWith(".d.ts");
}

/**
 * To prepare a git URL, npm runs `npm install` in a clone, and passes `--global` on to it. That
 * links the clone into the global folder, so npm would go on to unpack the command's dependencies
 * through the link, and then delete them with the clone. Failing now makes npm remove the link.
 */
function refuseGlobalInstallFromGit({ _PACOTE_NO_PREPARE_: urls, ...env }) {
  if (!urls || (env.npm_config_global !== "true" && env.npm_config_location !== "global")) return;
  const { name, version } = readManifest(".");
  console.error(`npm cannot install ${name} globally from a git URL. Pack it first:

  npm pack "${urls.split("\n").at(-1)}"
  npm install --global ./${name}-${version}.tgz
`);
  process.exit(1);
}

// pnpm runs `prepare` on every install of the workspace, which needs no bundle.
if (process.env.npm_config_user_agent?.startsWith("pnpm/")) process.exit(0);
refuseGlobalInstallFromGit(process.env);
// npm may write in this node_modules later, and through a hard link that would change pnpm's store.
process.env.pnpm_config_package_import_method = "clone-or-copy";
build([CLI]);

const packages = withDependencies([CLI]);
const esbuild = await import("esbuild");
rmSync(OUT, { recursive: true, force: true });
await esbuild.build({
  absWorkingDir: ROOT,
  entryPoints: ["apps/cli/dist/main.js"],
  outdir: OUT,
  bundle: true,
  // Each `import()` stays a file of its own, so an SDK is loaded only when a config needs it.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  // As paths, our own packages are not external.
  alias: exportsOf(packages, "default"),
  plugins: [relocate],
});
for (const path of packages.flatMap(dataOf)) {
  cpSync(join(ROOT, path), join(OUT, DATA, path), { recursive: true });
}
