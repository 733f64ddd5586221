import { type Channel, defineChannel } from "@underway/delivery/channel";
import { accountSchema } from "./account.ts";
import { cardOf } from "./card.ts";
import { createHandler } from "./handler.ts";
import { type Server, startServer } from "./server.ts";
import { Tasks } from "./tasks.ts";

/**
 * A channel that lets other agents call an account's agent over A2A 1.0 and 0.3. Pass it to
 * `runChannel` or `readConfig`. An A2A context is a conversation, and a task is a run.
 */
export const a2a: Channel<typeof accountSchema> = defineChannel({
  id: "a2a",
  accountSchema,
  secrets: { bearerToken: {} },
  guardsItself: true,
  local: true,
  isDirect: () => true,
  async connect(account, { logger }) {
    const tasks = new Tasks();
    let starting: Promise<Server> | undefined;
    return {
      name: account.name,
      presenter: tasks,
      async listen(intake) {
        tasks.intake = intake;
        // The handler reads only versions and capabilities from its card, never the address.
        starting = startServer(account, createHandler(cardOf(account, ""), tasks));
        const { origin } = await starting;
        logger.info({ url: origin }, `Serving A2A at ${origin}`);
      },
      async stopListening() {
        tasks.intake = undefined;
      },
      async close() {
        const server = await starting?.catch(() => undefined);
        await server?.close();
      },
    };
  },
});
