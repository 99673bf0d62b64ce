// Keeps the work on one page. It never writes over what another tab has stored since it looked.
import { freshKey, store } from "./store.js";

const isBoard = (widget) => widget.split(".")[0] === "board";

export class Keeper {
  // By id: the record as this page last read or wrote it.
  known = new Map();
  // By Python's key for a game: the key of the copy that this tab went on with.
  copies = new Map();

  // `route` is the page's address, such as "lesson/01-third-shot". `events` hears of `moved(route)`,
  // `copied()` and `overtaken()`.
  constructor(route, events) {
    this.route = route;
    this.events = events;
  }

  get prefix() {
    return `page/${this.route}/`;
  }

  // What Python needs to go on: each widget's work, and the games that the page shows.
  async read() {
    const records = await store.list(this.prefix);
    const work = Object.fromEntries(records.map((record) => [record.id.slice(this.prefix.length), record]));
    const games = {};
    const keys = this.route.startsWith("game/") ? [this.route.slice(5)] : records.map(({ game }) => game).filter(Boolean);
    for (const key of keys) {
      const game = (await store.list(`game/${key}`)).find(({ id }) => id === `game/${key}`);
      if (game) records.push(game), (games[key] = game.replay);
    }
    for (const record of records) this.known.set(record.id, record);
    return { work, games };
  }

  // Whether another tab has changed or cleared what this page shows.
  async isStale() {
    const stored = new Map((await store.list(this.prefix)).map((record) => [record.id, record]));
    const ids = new Set([...stored.keys(), ...this.known.keys()]);
    const matters = (id) => id.startsWith(this.prefix) && !id.endsWith("/scroll") && !isBoard(id.slice(this.prefix.length));
    return [...ids].some((id) => matters(id) && stored.get(id)?.value !== this.known.get(id)?.value);
  }

  keyOf(game) {
    return this.copies.get(game) ?? game;
  }

  game({ key, rules, players, steps, replay }) {
    const id = () => `game/${this.keyOf(key)}`;
    store.update(id, (old) => {
      if (old && old.replay !== this.known.get(id())?.replay) {
        this.copies.set(key, freshKey());
        this.events.copied();
      }
      const record = { id: id(), name: old?.name ?? "", rules, players, steps, replay };
      this.known.set(record.id, record);
      // A game has an address of its own from its first move or note.
      if (!this.route.startsWith("lesson/") && this.route !== record.id) this.events.moved((this.route = record.id));
      return record;
    });
  }

  work({ widget, value, game }) {
    if (!isBoard(widget)) return this.write(widget, value);
    // A place is no work to lose, so the latest wins. A new game has none until it is kept.
    if (!game && !this.route.startsWith("watch/")) return;
    store.update(() => this.prefix + widget, () => ({ value, ...(game && { game: this.keyOf(game) }) }));
  }

  write(name, value) {
    const id = this.prefix + name;
    store.update(id, (old) => {
      if (old?.value !== value && old?.value !== this.known.get(id)?.value) return void this.events.overtaken();
      this.known.set(id, { value });
      return { value };
    });
  }

  scroll(place) {
    store.update(`${this.prefix}scroll`, () => ({ value: JSON.stringify(place) }));
  }
}
