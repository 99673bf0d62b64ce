// The visitor's work, in IndexedDB. docs/formats/work.md gives its records.
// A record that cannot be stored is held in memory, so that it can still be downloaded.
import { home } from "./site.js";

export const VERSION = 1;
const RECORDS = "records";

export function freshKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

class Store extends EventTarget {
  unsaved = new Map();
  // "barred" or "full" while work cannot be stored, and "newer" if a later release has stored some.
  trouble = "";
  pending = 0;
  queue = Promise.resolve();

  async connect() {
    try {
      const request = indexedDB.open(`ghoulash-lab ${home.pathname}`, VERSION);
      request.onupgradeneeded = () => request.result.createObjectStore(RECORDS, { keyPath: "id" });
      this.database = await settled(request);
      // The browser may close it, as when its data is cleared. The next use opens it again.
      this.database.onclose = this.database.onversionchange = () => {
        this.database?.close();
        this.database = null;
      };
    } catch (error) {
      this.report(error.name === "VersionError" ? "newer" : "barred");
    }
  }

  report(trouble = this.trouble) {
    this.trouble = trouble;
    this.dispatchEvent(new Event("change"));
  }

  // One at a time, in the order asked, so that a read sees every earlier write.
  inTurn(work) {
    const done = this.queue.then(async () => {
      if (!this.database) await this.connect();
      return work();
    });
    this.queue = done.catch(() => {});
    return done;
  }

  async change(work) {
    const transaction = this.database.transaction(RECORDS, "readwrite");
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore(RECORDS)), ended]);
    return result;
  }

  // The records whose ids start so.
  list(prefix = "") {
    return this.inTurn(async () => {
      const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
      const stored = this.database ? await settled(this.database.transaction(RECORDS).objectStore(RECORDS).getAll(range)) : [];
      const held = [...this.unsaved.values()].filter(({ id }) => id.startsWith(prefix));
      return [...stored.filter(({ id }) => !this.unsaved.has(id)), ...held];
    });
  }

  // `make(old)` gives the record to store, or nothing. No other tab can write in between.
  // `id` may be a function, which is asked when this write's turn comes.
  update(id, make) {
    this.pending++;
    this.report();
    return this.inTurn(async () => {
      const key = typeof id === "function" ? id() : id;
      let made = false;
      const note = (old) => {
        made = true;
        const record = make(this.unsaved.get(key) ?? old);
        if (record) this.unsaved.set(record.id ?? key, { id: key, saved: Date.now(), ...record });
      };
      try {
        await this.change(async (records) => {
          note(await settled(records.get(key)));
          for (const record of this.unsaved.values()) records.put(record);
        });
        this.unsaved.clear();
        this.trouble = "";
      } catch {
        if (!made) note(undefined);
        if (this.database) this.trouble = "full";
      } finally {
        this.pending--;
        this.report();
      }
    });
  }

  async remove(ids) {
    await this.inTurn(async () => {
      for (const id of ids) this.unsaved.delete(id);
      if (this.database) await this.change((records) => ids.forEach((id) => records.delete(id)));
    });
    // There may be room now for what is held.
    await this.update("", () => null);
  }
}

export const store = new Store();
