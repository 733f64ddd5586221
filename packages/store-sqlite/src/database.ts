import Driver from "libsql";

type Parameter = string | number | null;

/**
 * One SQLite connection, and the only code that touches the driver. It keeps to the few ways of
 * calling libsql that neither abort the process nor leave the connection stuck.
 */
export class Database {
  readonly #driver: Driver.Database;
  readonly #statements = new Map<string, Driver.Statement<[Parameter[]]>>();
  #closed = false;

  constructor(location: string, busyTimeoutMs = 0) {
    this.#driver = new Driver(location, { timeout: busyTimeoutMs });
  }

  /** Runs SQL that has no parameters, and leaves no statement behind. */
  exec(sql: string): void {
    this.#open().exec(sql);
  }

  /** Text comes back cut at its first NUL, so store it as JSON. */
  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#use(sql, parameters, (statement) => statement.all(parameters) as Row[]);
  }

  /** Returns how many rows changed. Only a transaction recovers from finding the file busy. */
  run(sql: string, ...parameters: Parameter[]): number {
    if (!this.#open().inTransaction) throw new TypeError("A write needs a transaction.");
    return this.#use(sql, parameters, (statement) => statement.run(parameters).changes);
  }

  pragma(name: string): unknown {
    return Object.values(this.all<object>(`PRAGMA ${name}`)[0] ?? {})[0];
  }

  /** Keeps what `work` did only if it returns `true`. Transactions do not nest. */
  transaction(work: () => boolean): boolean {
    this.exec("BEGIN IMMEDIATE");
    try {
      const keep = work();
      if (keep) this.exec("COMMIT");
      return keep;
    } finally {
      // A full disk rolls back by itself, and the error of a second rollback would hide the cause.
      if (this.#driver.inTransaction) this.exec("ROLLBACK");
    }
  }

  /** The files stay open until every statement has been collected as garbage. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#statements.clear();
    this.#driver.close();
  }

  #open(): Driver.Database {
    if (this.#closed) throw new Error("it is closed");
    return this.#driver;
  }

  #use<Result>(
    sql: string,
    parameters: Parameter[],
    use: (statement: Driver.Statement<[Parameter[]]>) => Result,
  ): Result {
    // The driver aborts the process on a boolean, and takes a missing parameter for NULL.
    if (parameters.length !== sql.split("?").length - 1 || !parameters.every(isParameter)) {
      throw new TypeError(`Each ? needs a string, a number or null: ${sql}`);
    }
    const statement = this.#statements.get(sql) ?? this.#open().prepare<[Parameter[]]>(sql);
    this.#statements.set(sql, statement);
    return use(statement);
  }
}

function isParameter(value: unknown): boolean {
  return value === null || typeof value === "string" || typeof value === "number";
}
