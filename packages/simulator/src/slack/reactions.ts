import { z } from "zod";
import { Refusal } from "./errors.ts";
import { parse } from "./params.ts";
import type { Params } from "./params.ts";
import type { Post } from "./post.ts";
import type { Workspace } from "./workspace.ts";

const reactionArguments = z.object({
  channel: z.string(),
  timestamp: z.string(),
  name: z.string(),
});

export function addReaction(workspace: Workspace, params: Params): object {
  const [post, name] = reactionIn(workspace, params);
  if (post.reactions?.includes(name)) throw new Refusal("already_reacted");
  post.reactions = [...(post.reactions ?? []), name];
  return {};
}

export function removeReaction(workspace: Workspace, params: Params): object {
  const [post, name] = reactionIn(workspace, params);
  if (!post.reactions?.includes(name)) throw new Refusal("no_reaction");
  post.reactions = post.reactions.filter((it) => it !== name);
  return {};
}

function reactionIn(workspace: Workspace, params: Params): [Post, string] {
  const { channel, timestamp, name } = parse(reactionArguments, params);
  const post = workspace.enter(channel).posts.get(timestamp);
  if (!post) throw new Refusal("message_not_found");
  if (!/^[a-z\d_+-]+$/.test(name)) throw new Refusal("invalid_name");
  return [post, name];
}
