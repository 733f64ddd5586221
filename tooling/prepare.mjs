// Builds dist/, the installable `underway` command, which is a copy of the bundle of apps/cli.
// npm runs it as `prepare`, for `npm pack` and for an install from git.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, CLI, readManifest, ROOT } from "./workspace.mjs";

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

rmSync(join(ROOT, "dist"), { recursive: true, force: true });
cpSync(join(ROOT, "apps/cli/dist"), join(ROOT, "dist"), { recursive: true });
