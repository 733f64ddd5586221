/** What the benchmark and the agent of its growth workloads agree on. */
export const SCRIPT = {
  /** The question that gets a file, and then text for six seconds. */
  fileQuestion: "Send the file.",
  fileBytes: 50_000_000,
  /** The last words of every answer. */
  ending: "That is all.",
} as const;
