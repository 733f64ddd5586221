// Bundles the app in the current folder into its dist/, with the data files of all that it uses.
// Node would take most of a second to find and load the thousand files of an app one by one.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { build } from "esbuild";
import { readManifest, ROOT, withDependencies } from "./workspace.mjs";

const APP = relative(ROOT, ".");
const OUT = resolve("dist");
/** The folder of `OUT` where data files keep the paths that they have in the repository. */
const DATA = "data";
const OWN_LOCATION = /\bimport\.meta\.(url|dirname|filename)\b/g;

/**
 * The libraries that go into the bundle, with all that they import: the plain JavaScript that a usual
 * start loads. The others, such as the platforms' SDKs, are found among the root's dependencies.
 */
const BUNDLED = [
  /^(ai|@ai-sdk\/.*|@openrouter\/.*|@opentelemetry\/api)$/,
  /^(rxjs|zod|diff|unbash|@exodus\/bytes|import-meta-resolve|markdown-it.*)$/,
];

/** Tells each module that it is in its old place under `DATA`, so that its relative paths hold. */
const relocate = {
  name: "relocate",
  setup(bundler) {
    bundler.onLoad({ filter: /\.[jt]s$/ }, ({ path }) => {
      if (path.includes(`${sep}node_modules${sep}`)) return undefined;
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
      return { contents, loader: "default" };
    });
  },
};

/** What a package reads at run time: its `files`, less the compiler's output. */
function dataOf({ folder, manifest }) {
  const paths = (manifest.files ?? []).map((path) => join(folder, path));
  const dist = join(folder, "dist");
  const others = paths.filter((path) => path !== dist);
  if (join(ROOT, dist) === OUT) return others;
  // A folder with no declarations is the work of another tool, such as a built page.
  const built = readdirSync(join(ROOT, dist))
    .map((name) => join(dist, name))
    .filter((path) => statSync(join(ROOT, path)).isDirectory())
    .filter((path) => !readdirSync(join(ROOT, path), { recursive: true }).some(isDeclaration));
  return [...others, ...built];
}

function isDeclaration(path) {
  return path.endsWith(".d.ts");
}

/** The licence of each library of which the bundle holds a part. */
function licences({ inputs }) {
  const folderOf = (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [];
  const texts = [...new Set(Object.keys(inputs).flatMap(folderOf))].sort().map((folder) => {
    const { name, version, license } = readManifest(folder);
    const files = readdirSync(join(ROOT, folder)).filter((it) => /^(licen[cs]e|notice)/i.test(it));
    const terms = files.map((file) => readFileSync(join(ROOT, folder, file), "utf8"));
    return [`# ${name} ${version} (${license})`, ...terms].join("\n\n");
  });
  return `${texts.join("\n\n")}\n`;
}

// Node is given rxjs as CommonJS for old browsers, from which nothing unused can be left out.
const rxjs = dirname(createRequire(import.meta.url).resolve("rxjs/package.json"));
const libraries = Object.keys(readManifest(".").dependencies);

rmSync(OUT, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: [resolve("src/main.ts")],
  outdir: OUT,
  bundle: true,
  // Each `import()` stays a file of its own, so an SDK is loaded only when a config needs it.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: libraries.filter((name) => !BUNDLED.some((names) => names.test(name))),
  alias: { rxjs: join(rxjs, "dist/esm/index.js") },
  // A CommonJS library in the bundle needs `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  plugins: [relocate],
  metafile: true,
});
writeFileSync(join(OUT, "LICENSES.txt"), licences(metafile));
for (const path of withDependencies([readManifest(APP).name]).flatMap(dataOf)) {
  cpSync(join(ROOT, path), join(OUT, DATA, path), { recursive: true });
}
