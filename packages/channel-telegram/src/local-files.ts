import { createReadStream } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { isAbsolute, relative, sep } from "node:path";
import { DownloadError } from "@underway/delivery/channel";

/**
 * Reads a file that a Bot API server started with `--local` has put on the disk, if it is inside
 * `folder` once links are resolved. The path holds the bot's token, so no error quotes it.
 */
export async function readLocalFile(
  path: string,
  folder: string | undefined,
): Promise<AsyncIterable<Uint8Array>> {
  if (folder === undefined) {
    throw refused(
      "The Bot API server keeps its files on its own disk",
      "Set apiFilesDir to the folder that the server was given as --dir",
      "apiFilesDir",
    );
  }
  const [root, file] = await Promise.all([realpath(folder), realpath(path)]).catch(unreadable);
  const within = relative(root, file);
  if (within.split(sep)[0] === ".." || isAbsolute(within)) {
    throw refused(
      "The Bot API server named a file outside apiFilesDir",
      "Set apiFilesDir to the folder that the server was given as --dir",
    );
  }
  // Reading a pipe or a device might never end.
  if (!(await stat(file).catch(unreadable)).isFile()) unreadable({ code: "not a file" });
  return bytesOf(file);
}

async function* bytesOf(file: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(file);
  } catch (error) {
    unreadable(error as NodeJS.ErrnoException);
  }
}

function unreadable({ code }: { code?: string }): never {
  throw refused(
    `The Bot API server's file could not be read (${code})`,
    "Check that apiFilesDir is readable, and has the same path here as on the server",
  );
}

function refused(reason: string, advice: string, setting?: string): DownloadError {
  return new DownloadError(reason, { kind: "forbidden", advice }, setting);
}
