import { type JobRecord, parseJobRecord } from "../store/job-record.ts";
import type { Table } from "../store/table.ts";
import { Ticket, type TicketContext } from "./ticket.ts";

/** As many ended runs as `Live` keeps for their buttons. */
const MAX_RETRIES = 100;

/** What earlier connections of an account left in the store, oldest first. */
export interface Leftovers {
  /** Runs whose chat is final, and shows a Retry button. */
  readonly retries: readonly Ticket[];
  readonly jobs: readonly Ticket[];
}

/** A record that cannot be read is logged, and left as it is. */
export async function readLeftovers(context: TicketContext): Promise<Leftovers> {
  const { records, logger } = context;
  const ticketsIn = async (table: Table<JobRecord>): Promise<Ticket[]> =>
    (await table.list()).flatMap(({ key, value }) => {
      try {
        return [new Ticket(context, parseJobRecord(value), key)];
      } catch (error) {
        logger.error({ job: key, error }, "A stored message cannot be read, and is left as it is");
        return [];
      }
    });
  const [retries, jobs] = await Promise.all([ticketsIn(records.retries), ticketsIn(records.jobs)]);
  return { retries: retries.slice(-MAX_RETRIES), jobs };
}
