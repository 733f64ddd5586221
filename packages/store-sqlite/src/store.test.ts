import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect } from "./connect.ts";
import { Database } from "./database.ts";
import { MIGRATIONS } from "./format.ts";
import { SWEEP_EVERY_MS, SWEEP_RECORDS } from "./limits.ts";
import { openSqliteStore, SqliteStore } from "./store.ts";

const PAGE_BYTES = 4096;
const NOBODY = 65_534;
const BUILT = pathToFileURL(join(import.meta.dirname, "../dist/index.js")).href;

const at = (key) => ({ table: "notes", key });
const put = (key, value, keepMs) => ({ op: "put", ...at(key), value, keepMs });

function folder() {
  const root = fs.mkdtempSync(join(tmpdir(), "underway-store-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  return join(root, "state ?#%é");
}

function open(dir, options) {
  const store = openSqliteStore(dir, options);
  onTestFinished(() => store.close());
  return store;
}

/** Another process, which has locked the folder and saved one note, and reads what it is asked. */
async function otherHost(dir) {
  const source = `
    const store = (await import(${JSON.stringify(BUILT)})).openSqliteStore(process.argv[1]);
    await store.write("a", [${JSON.stringify(put("first", "Kept"))}]);
    process.on("message", async (place) => process.send(await store.read("a", place) ?? null));
    process.send("ready");`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", source, dir], {
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  const kill = () => (child.kill("SIGKILL"), exited);
  onTestFinished(kill);
  await once(child, "message");
  const read = async (key) => (child.send(at(key)), (await once(child, "message"))[0]);
  return { kill, read };
}

/** A copy, which no connection has open, of a closed store of 200 notes. */
async function closedStore(change = (bytes) => bytes) {
  const [source, dir] = [folder(), folder()];
  const store = open(source);
  await store.write(
    "a",
    Array.from({ length: 200 }, (_, n) => put(`${n}`, "x".repeat(500))),
  );
  await store.close();
  fs.mkdirSync(dir);
  fs.writeFileSync(join(dir, "state.db"), change(fs.readFileSync(join(source, "state.db"))));
  return dir;
}

const bytesOf = (dir, name = "state.db") => fs.readFileSync(join(dir, name), "base64");
const snapshot = (dir) => fs.readdirSync(dir).map((name) => [name, bytesOf(dir, name)]);
const modeOf = (...path) => (fs.statSync(join(...path)).mode & 0o777).toString(8);

describe("the folder", () => {
  it("is private, with all of its files, also if they were not before", async () => {
    for (const dir of [folder(), await closedStore()]) {
      await open(dir).write("a", [put("k", 1)]);
      expect(modeOf(dir)).toBe("700");
      expect(fs.readdirSync(dir).map((name) => `${name} ${modeOf(dir, name)}`)).toEqual([
        "host.lock 600",
        "state.db 600",
        "state.db-shm 600",
        "state.db-wal 600",
      ]);
    }
  });

  it("keeps its mode if it holds other things", () => {
    const dir = folder();
    fs.mkdirSync(join(dir, "photos"), { recursive: true });
    fs.chmodSync(dir, 0o755);
    open(dir);
    expect([modeOf(dir), modeOf(dir, "state.db")]).toEqual(["755", "600"]);
  });

  it("has one host, whose lock ends with SIGKILL and whose writes do not", async () => {
    const dir = folder();
    const host = await otherHost(dir);
    expect(() => open(dir)).toThrow(`Another Underway is running on the state in ${dir}.`);
    await host.kill();
    const store = open(dir);
    expect(await store.read("a", at("first"))).toBe("Kept");
    expect(() => open(dir)).toThrow("Another Underway");
    await store.close();
    expect(await open(dir).read("a", at("first"))).toBe("Kept");
  });

  it("lets a guest write beside the host, which sees it and keeps its lock", async () => {
    const dir = folder();
    const host = await otherHost(dir);
    expect(await host.read("paired")).toBe(null);
    const guest = open(dir, { guest: true });
    expect(await guest.read("a", at("first"))).toBe("Kept");
    await guest.write("a", [put("paired", "Ann")]);
    await guest.close();
    expect(await host.read("paired")).toBe("Ann");
    expect(() => open(dir)).toThrow("Another Underway");
  });

  it("stops growing once records lapse as fast as they come", async () => {
    const dir = folder();
    let now = 0;
    const store = open(dir, { clock: { now: () => now } });
    const reader = new Database(join(dir, "state.db"));
    const pages = [];
    for (let round = 0; round < 8; round++, now += SWEEP_EVERY_MS) {
      for (const batch of [0, 1, 2]) {
        const keys = Array.from({ length: SWEEP_RECORDS * 0.7 }, (_, n) => [round, batch, n]);
        await store.write(
          "a",
          keys.map((key) => put(key.join(), "x".repeat(100), 1000)),
        );
      }
      pages.push(reader.pragma("page_count"));
    }
    expect(pages.at(-1)).toBeLessThan(pages[0] * 1.2);
  });
});

describe("the format", () => {
  const shout = (database) => database.run("UPDATE records SET value = upper(value)");
  const NEXT = [...MIGRATIONS, shout];

  it("is migrated once, keeping the records", async () => {
    const dir = await closedStore();
    const store = new SqliteStore(dir, connect(dir, false, NEXT), Date);
    expect(await store.read("a", at("7"))).toBe("X".repeat(500));
    await store.write("a", [put("later", "quiet")]);
    await store.close();
    const again = new SqliteStore(dir, connect(dir, false, NEXT), Date);
    expect(await again.read("a", at("later"))).toBe("quiet");
    await again.close();
  });

  it("stays as it was if a migration fails", async () => {
    const dir = await closedStore();
    const failing = [...NEXT, (database) => database.exec("DROP TABLE missing")];
    expect(() => connect(dir, false, failing)).toThrow("no such table");
    expect(await open(dir).read("a", at("7"))).toBe("x".repeat(500));
  });

  it("stays as it was if the process is killed in a migration", async () => {
    const dir = await closedStore();
    const source = `
      const built = (file) => import(new URL(file, ${JSON.stringify(BUILT)}));
      const [{ connect }, { MIGRATIONS }] = [await built("connect.js"), await built("format.js")];
      connect(process.argv[1], false, [...MIGRATIONS, (database) => {
        database.exec("PRAGMA cache_size = 1; UPDATE records SET value = upper(value)");
        process.kill(process.pid, "SIGKILL");
      }]);`;
    const { signal } = spawnSync(process.execPath, ["--input-type=module", "-e", source, dir]);
    expect(signal).toBe("SIGKILL");
    const values = (await open(dir).list("a", "notes")).map(({ value }) => value);
    expect(values).toEqual(Array.from({ length: 200 }, () => "x".repeat(500)));
  });

  it("is not migrated under a running host", () => {
    const dir = folder();
    open(dir);
    expect(() => connect(dir, true, NEXT)).toThrow("Another Underway");
  });

  it.each([false, true])("is refused untouched if newer (guest: %s)", async (guest) => {
    const [source, dir] = [folder(), folder()];
    const newer = new SqliteStore(source, connect(source, false, NEXT), Date);
    await newer.write("a", [put("k", "Only in the log")]);
    fs.cpSync(source, dir, { recursive: true });
    await newer.close();
    const before = snapshot(dir);
    expect(() => open(dir, { guest })).toThrow(/has format 3, .* up to format 2\. Upgrade/);
    expect(snapshot(dir)).toEqual(before);
  });
});

describe("trouble", () => {
  it("with a full disk fails the whole write, and passes when there is room", async () => {
    const dir = await closedStore();
    const connection = connect(dir, false, MIGRATIONS);
    const store = new SqliteStore(dir, connection, Date);
    connection.database.exec("PRAGMA max_page_count = 1");
    const changes = [{ op: "delete", ...at("7") }, put("big", "y".repeat(100_000))];
    await expect(store.write("a", changes)).rejects.toThrow("the disk is full");
    expect(await store.list("a", "notes")).toHaveLength(200);
    connection.database.exec("PRAGMA max_page_count = 1000");
    expect(await store.write("a", changes)).toBe(true);
    await store.close();
  });

  it.each([
    ["is not a database", () => Buffer.from("Dear diary\n".repeat(999))],
    ["is cut short", (bytes) => bytes.subarray(0, 5 * PAGE_BYTES)],
    ["has a ruined schema", (bytes) => bytes.fill(0xff, 100, PAGE_BYTES)],
    ["has a ruined page", (bytes) => bytes.fill(0xff, 9 * PAGE_BYTES, 10 * PAGE_BYTES)],
  ])("with a file that %s is named, and the file is left alone", async (_, damage) => {
    const dir = await closedStore(damage);
    const before = bytesOf(dir);
    expect(() => open(dir)).toThrow(`The state in ${dir} is damaged.`);
    await expect(async () => open(dir, { guest: true }).list("a", "notes")).rejects.toThrow(
      "is damaged",
    );
    expect(bytesOf(dir)).toBe(before);
  });

  it("with an emptied file leaves its log alone", async () => {
    const dir = await closedStore(() => "");
    fs.writeFileSync(join(dir, "state.db-wal"), "The last writes");
    const before = snapshot(dir);
    expect(() => open(dir)).toThrow("is damaged");
    expect(snapshot(dir)).toEqual(before);
  });

  it("with a read-only store is named at the start", async () => {
    // SQLite's own mark of a file that it may only read, which unlike a mode also binds root.
    const dir = await closedStore((bytes) => bytes.fill(3, 18, 19));
    const before = bytesOf(dir);
    expect(() => open(dir)).toThrow(`The state in ${dir} is read-only.`);
    expect(bytesOf(dir)).toBe(before);
  });

  it.each([
    [".", 0o500],
    ["state.db", 0o400],
  ])("with a mode that forbids writing to %j is named, and changes nothing", async (name, mode) => {
    const dir = await closedStore();
    const before = snapshot(dir);
    const isRoot = process.getuid() === 0;
    if (isRoot) {
      for (const path of ["..", ".", "state.db"]) fs.chownSync(join(dir, path), NOBODY, NOBODY);
    }
    fs.chmodSync(join(dir, name), mode);
    // No mode binds root, so root becomes somebody else once the code is loaded.
    const source = `
      const { openSqliteStore } = await import(${JSON.stringify(BUILT)});
      if (${isRoot}) process.setuid(${NOBODY});
      openSqliteStore(process.argv[1]);`;
    const { stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", source, dir]);
    fs.chmodSync(dir, 0o700);
    expect(String(stderr)).toContain(`The state in ${dir} is read-only.`);
    expect(snapshot(dir)).toEqual(before);
  });

  it.each([
    ["becomes read-only", "PRAGMA query_only = ON", "is read-only"],
    ["is damaged", "PRAGMA shrink_memory", "is damaged"],
  ])("with a store that %s while it is open fails the write", async (_, sql, words) => {
    const dir = await closedStore();
    const connection = connect(dir, false, MIGRATIONS);
    const store = new SqliteStore(dir, connection, Date);
    if (words === "is damaged") {
      fs.writeFileSync(join(dir, "state.db"), Buffer.alloc(9 * PAGE_BYTES, 0xff), { flag: "r+" });
    }
    connection.database.exec(sql);
    const before = bytesOf(dir);
    await expect(store.write("a", [put("7", "New")])).rejects.toThrow(`${dir} ${words}.`);
    await store.close();
    expect(bytesOf(dir)).toBe(before);
  });

  it("with a garbled lock file is none, and the lock still holds", async () => {
    const dir = await closedStore();
    fs.writeFileSync(join(dir, "host.lock"), "Dear diary\n".repeat(999));
    await otherHost(dir);
    expect(() => open(dir)).toThrow("Another Underway");
  });

  it("with one garbled record spares the others", async () => {
    const dir = await closedStore();
    new Database(join(dir, "state.db")).exec(`UPDATE records SET value = '{' WHERE key = '"0"'`);
    const values = (await open(dir).list("a", "notes")).map(({ value }) => value);
    expect(values.slice(0, 2)).toEqual([null, "x".repeat(500)]);
  });
});

describe("the driver", () => {
  it("is given nothing that would abort the process", () => {
    const database = new Database(":memory:");
    for (const bad of [[true], [Buffer.from("x")], [undefined], []]) {
      expect(() => database.all("SELECT ?", ...bad)).toThrow(TypeError);
    }
    expect(() => database.run("CREATE TABLE t (x)")).toThrow("needs a transaction");
    database.close();
    expect(() => database.transaction(() => true)).toThrow("closed");
  });

  it("writes again after finding the file busy", async () => {
    const file = join(await closedStore(), "state.db");
    const [one, other] = [new Database(file), new Database(file)];
    const empty = () => one.transaction(() => one.run("DELETE FROM records") === 200);
    other.exec("BEGIN IMMEDIATE");
    expect(empty).toThrow("locked");
    other.exec("ROLLBACK");
    expect(empty()).toBe(true);
  });
});
