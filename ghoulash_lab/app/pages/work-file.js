// All of a visitor's work as one file, to hand in or to carry to another device. See docs/formats/work.md.
import { offer } from "./frame.js";
import { say } from "./site.js";
import { VERSION, freshKey, store } from "./store.js";

const FORMAT = "ghoulash-lab work";
const isText = (value) => typeof value === "string";

export async function downloadWork() {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, records: await store.list() }, null, 1);
  offer(`ghoulash-${new Date().toLocaleDateString("sv")}.work.json`, new Blob([text], { type: "application/json" }));
}

export function isWork(text) {
  return text.slice(0, 200).includes(`"${FORMAT}"`);
}

function isRecord({ id, saved, value, game, name, rules, players, steps, replay }) {
  if (!Number.isFinite(saved) || !isText(id)) return false;
  if (id.startsWith("page/")) return isText(value) && JSON.parse(value) instanceof Object && (game === undefined || isText(game));
  return /^game\/\w+$/.test(id) && [name, rules, replay, ...players].every(isText) && Array.isArray(players) && Number.isInteger(steps);
}

function recordsIn(text) {
  let file;
  try {
    file = JSON.parse(text);
    if (file.version === VERSION && file.records.every(isRecord)) return file.records;
  } catch {}
  throw new Error(file?.version > VERSION ? say("A later version of this site saved that file.") : say("That file of work is damaged, so nothing was added."));
}

// A game that differs from ours is added as a copy. Answers that differ replace ours only if the visitor agrees.
export async function addWork(text) {
  const records = recordsIn(text);
  const ours = new Map((await store.list()).map((record) => [record.id, record]));
  const games = [...ours.values()].filter(({ replay }) => replay);
  const moved = new Map();
  for (const game of records.filter(({ id }) => id.startsWith("game/"))) {
    const twin = games.find(({ replay }) => replay === game.replay);
    const id = twin?.id ?? (ours.has(game.id) ? `game/${freshKey()}` : game.id);
    moved.set(game.id.slice(5), id.slice(5));
    if (!twin) await store.update(id, () => ({ ...game, id }));
  }
  const pages = records
    .filter(({ id }) => id.startsWith("page/"))
    .map((record) => ({
      ...record,
      id: record.id.replace(/^page\/game\/(\w+)/, (_, key) => `page/game/${moved.get(key) ?? key}`),
      ...(record.game && { game: moved.get(record.game) ?? record.game }),
    }));
  const clashes = ({ id, value }) => ours.has(id) && ours.get(id).value !== value && !/\/(scroll|board[.\d]*)$/.test(id);
  const replace = !pages.some(clashes) || confirm(say("Some answers in the file differ from those in this browser. Replace the browser’s with the file’s?"));
  for (const record of pages) if (replace || !ours.has(record.id)) await store.update(record.id, () => record);
}
