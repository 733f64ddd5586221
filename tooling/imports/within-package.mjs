// Checks that no import inside a package runs in a circle, or from a lower folder to a higher one.
import { dirname, join, relative, sep } from "node:path";

const RULES_FILE = "tooling/imports/rules.mjs";

/**
 * Each fault as `{ file, why }`. `sources` come from `readSources(src)`, and `order` from
 * `FOLDER_ORDERS`. Imports of types and `import()` count like any other, and tests are exempt.
 */
export function* faultsWithinPackage(src, sources, order = []) {
  const pathOf = (file) => relative(src, file).replaceAll(sep, "/");
  const code = sources.filter(({ isTest }) => !isTest);
  const edges = code.flatMap(({ file, imports }) =>
    imports
      .filter(({ specifier }) => specifier.startsWith("."))
      .map(({ specifier, line }) => ({
        from: pathOf(file),
        to: pathOf(join(dirname(file), specifier)),
        at: `${file}:${line}`,
      })),
  );
  const ranks = new Map(
    order.flatMap((place, rank) => [place].flat().map((name) => [`${name}/`, rank])),
  );

  const folders = new Set(code.map(({ file }) => partOf(pathOf(file))).filter(isFolder));
  for (const folder of folders) {
    if (ranks.has(folder)) continue;
    yield { file: join(src, folder), why: `needs ${folder} in its order, in ${RULES_FILE}` };
  }
  for (const folder of ranks.keys()) {
    if (folders.has(folder)) continue;
    yield { file: src, why: `has no ${folder}, which its order in ${RULES_FILE} names` };
  }

  for (const circle of circlesIn(edges)) {
    const files = [...circle.map(({ from }) => from), circle[0].from];
    yield { file: circle[0].at, why: `imports in a circle: ${files.join(" → ")}` };
  }
  yield* folderFaults(edges, ranks);
}

/** A file's top folder, such as `run/`, or the file itself if it lies directly in `src`. */
function partOf(path) {
  return path.replace(/\/.*/, "/");
}

function isFolder(part) {
  return part.endsWith("/");
}

/**
 * A file directly in `src` has no place in the order. So an import of one is followed until it
 * reaches a folder, which has to be lower than the folder where it began.
 */
function* folderFaults(edges, ranks) {
  for (const first of edges) {
    const start = partOf(first.from);
    if (!ranks.has(start) || partOf(first.to) === start) continue;
    const routes = new Map([[partOf(first.to), [first.from, first.to]]]);
    for (const [part, route] of routes) {
      for (const { from, to } of edges) {
        if (from === part && !routes.has(partOf(to))) routes.set(partOf(to), [...route, to]);
      }
      if (!ranks.has(part) || ranks.get(part) < ranks.get(start)) continue;
      const how = part === start ? "in a circle" : `from ${part}, which is not below ${start}`;
      yield { file: first.at, why: `imports ${how}: ${route.join(" → ")}` };
    }
  }
}

/** The edges of one circle for each import that closes one. */
function circlesIn(edges) {
  const circles = [];
  const visited = new Set();
  function visit(file, trail) {
    const start = trail.findIndex(({ from }) => from === file);
    if (start >= 0) circles.push(trail.slice(start));
    if (visited.has(file)) return;
    visited.add(file);
    for (const edge of edges) if (edge.from === file) visit(edge.to, [...trail, edge]);
  }
  for (const { from } of edges) visit(from, []);
  return circles;
}
