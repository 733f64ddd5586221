/** For the whole process, since several agents may share a repository. */
const latest = new Map<string, Promise<unknown>>();

/** Runs `work` once all earlier work on the same path has ended. */
export async function oneAtATime<Result>(
  path: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const turn = Promise.allSettled([latest.get(path)]).then(work);
  latest.set(path, turn);
  try {
    return await turn;
  } finally {
    if (latest.get(path) === turn) latest.delete(path);
  }
}
