// The "Always allow" grants in `/status`, and `/revoke`.
import { createHash } from "node:crypto";
import { describeGrant } from "@underway/core/internal";
import type { Line } from "@underway/core/view";
import type { OpenMemory } from "../conversation/memories.ts";
import type { StoredGrant } from "../store/conversation-record.ts";
import type { CommandCall, Onward } from "./command.ts";
import { type Menu, type MenuItem, senderOf } from "./menus.ts";

/**
 * The grants under `above`, each to be revoked, if there are any. An approver is shown everybody's,
 * and others those that apply to their own runs. Rejects if the store fails.
 */
export async function grantsMenu(
  call: CommandCall,
  above: readonly Line[],
): Promise<Menu | undefined> {
  const { job, selections, memories, records, notices, mask, logger } = call;
  const { address, user } = job.message;
  const { strings } = job.settings;
  const sender = senderOf(job);
  const agent = await selections.agentOf(job);
  const all = await memories.use(job.conversationId, agent, (it) => grantsIn(it, agent));
  const grants = all.filter((grant) => sender.isApprover || grant.user === user.id);
  if (grants.length === 0) return undefined;

  const items = [...new Map(grants.map((grant) => [codeOf(grant), grant]))].map(
    ([code, grant]): MenuItem => {
      const name = describeGrant(grant, strings, mask);
      return {
        id: code,
        name,
        description: address.isGroup ? notices.text(job, "grantFor", { id: grant.user }) : "",
        label: notices.text(job, "revoke", { grant: name }),
        async choose() {
          await memories.use(job.conversationId, agent, (memory) =>
            records.record(...memory.editor()({ alwaysAllowed: revokeIn(memory, code) })),
          );
          logger.info({ conversation: job.conversationId, tool: grant.tool }, "Grant revoked");
          const text = notices.text(job, "revoked", { grant: name });
          return (await grantsMenu(call, [{ text }])) ?? text;
        },
      };
    },
  );
  return {
    heading: [...above, { text: strings.menuGrants, style: "strong" }],
    command: "revoke",
    items,
    mayChoose: ({ ids, isApprover }) => isApprover || grants.every((it) => ids.includes(it.user)),
  };
}

/** `/revoke CODE`. Where nothing is granted it is an ordinary request. */
export async function revoke(call: CommandCall): Promise<Onward> {
  const { job, menus, argument, isMember, mayBeRequest } = call;
  const menu = await grantsMenu(call, []);
  if (!menu) return isMember ? "receive" : undefined;
  if (argument === "") return menus.show(job, menu);
  const item = menus.find(menu, argument);
  if (!item && mayBeRequest) return "receive";
  menus.show(job, item ? await item.choose() : menus.withoutMatch(job, menu, argument));
}

/** Those that are stored, and those that the run at work has been given. */
function grantsIn({ value, run }: OpenMemory, agent: string): StoredGrant[] {
  return [
    ...value.alwaysAllowed.filter((grant) => (grant.agent ?? agent) === agent),
    ...(run?.grants.map((grant) => ({ ...grant, user: run.asker })) ?? []),
  ];
}

/** Takes a grant from the run at work, and returns the stored grants without it. */
function revokeIn({ value, run }: OpenMemory, code: string): StoredGrant[] {
  const kept = run?.grants.filter((grant) => codeOf({ ...grant, user: run.asker }) !== code) ?? [];
  run?.grants.splice(0, Infinity, ...kept);
  return value.alwaysAllowed.filter((grant) => codeOf(grant) !== code);
}

/** Made from what the grant covers, so that it never comes to name another. */
function codeOf({ agent: _agent, by: _by, byName: _name, ...covered }: StoredGrant): string {
  const fields = Object.entries(covered).filter(([, value]) => value !== undefined);
  const json = JSON.stringify(fields.toSorted(([a], [b]) => a.localeCompare(b)));
  return createHash("sha256").update(json).digest("hex").slice(0, 8);
}
