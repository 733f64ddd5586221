import { type ListTasksRequest, type ListTasksResponse, TaskState } from "@a2a-js/sdk";
import { RequestMalformedError } from "@a2a-js/sdk/errors";
import type { Audience } from "./caller.ts";
import type { TaskRecord } from "./task.ts";

const DEFAULT_PAGE_SIZE = 50;
const MAX_PAGE_SIZE = 100;

/** One page of the tasks that a request asks for, the most recently changed first. */
export function pageOf(
  all: readonly TaskRecord[],
  { contextId, status, statusTimestampAfter, pageToken, ...request }: ListTasksRequest,
  audience: Audience,
): ListTasksResponse {
  const pageSize = request.pageSize ?? DEFAULT_PAGE_SIZE;
  const since = statusTimestampAfter ? Date.parse(statusTimestampAfter) : 0;
  if (!(pageSize >= 1 && pageSize <= MAX_PAGE_SIZE)) {
    throw new RequestMalformedError(`The pageSize must be from 1 to ${MAX_PAGE_SIZE}.`);
  }
  if (!/^\d*$/.test(pageToken) || Number.isNaN(since)) {
    throw new RequestMalformedError("The pageToken or statusTimestampAfter is not valid.");
  }
  if (status === TaskState.UNRECOGNIZED) {
    throw new RequestMalformedError("The status is not the name of a task state.");
  }
  const timeOf = (task: TaskRecord): number => Date.parse(task.status.timestamp ?? "");
  const found = all
    .filter((task) => !contextId || task.contextId === contextId)
    .filter((task) => (!status || task.status.state === status) && timeOf(task) >= since)
    .toSorted((a, b) => timeOf(b) - timeOf(a));
  const end = Number(pageToken) + pageSize;
  return {
    tasks: found.slice(Number(pageToken), end).map((task) => task.snapshot(audience)),
    nextPageToken: end < found.length ? String(end) : "",
    pageSize,
    totalSize: found.length,
  };
}
