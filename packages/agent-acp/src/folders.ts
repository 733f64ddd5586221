/** The folder that a conversation works in. */
export interface Folder {
  /** Absolute. It is the `cwd` of the program and of its session, and where grants for edits end. */
  readonly path: string;
}

/** Gives each conversation its folder, which is always the same one. */
export interface Folders {
  /** Makes the folder if it is missing. Call it each time before the folder is used. */
  open(conversationId: string): Promise<Folder>;
}

/** One folder for all conversations. */
export function sharedFolder(path: string): Folders {
  return { open: async () => ({ path }) };
}
