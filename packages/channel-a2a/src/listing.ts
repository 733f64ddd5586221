import { type ListTasksRequest, type ListTasksResponse, TaskState } from "@a2a-js/sdk";
import { RequestMalformedError } from "@a2a-js/sdk/errors";
import { z } from "zod";
import type { Audience } from "./caller.ts";
import type { TaskRecord } from "./task.ts";

const DEFAULT_PAGE_SIZE = 50;
const MAX_PAGE_SIZE = 100;
const CURSOR = /^[\d:.T-]+Z [\da-f-]{36}$/;

const timeSchema = z.iso.datetime({ offset: true });

/** One page of the tasks that a request asks for, the most recently changed first. */
export function pageOf(
  all: readonly TaskRecord[],
  { contextId, status, statusTimestampAfter, pageToken, ...request }: ListTasksRequest,
  audience: Audience,
): ListTasksResponse {
  const pageSize = request.pageSize ?? DEFAULT_PAGE_SIZE;
  if (!(Number.isInteger(pageSize) && pageSize >= 1 && pageSize <= MAX_PAGE_SIZE)) {
    throw new RequestMalformedError(`The pageSize must be from 1 to ${MAX_PAGE_SIZE}.`);
  }
  const cursor = Buffer.from(pageToken, "base64url").toString();
  if (pageToken !== "" && !CURSOR.test(cursor)) {
    throw new RequestMalformedError("The pageToken is not one that this server gave.");
  }
  if (statusTimestampAfter && !timeSchema.safeParse(statusTimestampAfter).success) {
    throw new RequestMalformedError("The statusTimestampAfter must be like 2030-12-31T09:00:00Z.");
  }
  if (status === TaskState.UNRECOGNIZED) {
    throw new RequestMalformedError("The status is not the name of a task state.");
  }
  const since = statusTimestampAfter ? Date.parse(statusTimestampAfter) : 0;
  const found = all
    .filter((task) => !contextId || task.contextId === contextId)
    .filter((task) => !status || task.status.state === status)
    .filter((task) => Date.parse(task.status.timestamp ?? "") >= since)
    .toSorted((a, b) => (cursorOf(a) < cursorOf(b) ? 1 : -1));
  const left = found.filter((task) => cursor === "" || cursorOf(task) < cursor);
  const last = left.length > pageSize ? left[pageSize - 1] : undefined;
  return {
    tasks: left
      .slice(0, pageSize)
      .map((task) => task.snapshot(audience))
      .map((task) => (request.includeArtifacts ? task : { ...task, artifacts: [] })),
    nextPageToken: last ? Buffer.from(cursorOf(last)).toString("base64url") : "",
    pageSize,
    totalSize: found.length,
  };
}

/** A task's place in the order. Unlike an offset, it holds when other tasks come and go. */
function cursorOf({ status, id }: TaskRecord): string {
  return `${status.timestamp} ${id}`;
}
