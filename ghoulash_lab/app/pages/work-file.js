// All of a visitor's work as one file, to hand in or to carry to another device. See docs/formats/work.md.
import { offer } from "./frame.js";
import { card, say } from "./site.js";
import { VERSION, freshKey, store } from "./store.js";

const FORMAT = "ghoulash-lab work";
const isText = (value) => typeof value === "string";

export const OWNER = "page/work/owner";

export function ownerOf(records) {
  return String(JSON.parse(records.find(({ id }) => id === OWNER)?.value ?? "{}").name ?? "");
}

export async function downloadWork() {
  const records = await store.list();
  const text = JSON.stringify({ format: FORMAT, version: VERSION, records }, null, 1);
  const words = ["ghoulash", ...(ownerOf(records).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []), new Date().toLocaleDateString("sv")];
  offer(`${words.join("-")}.work.json`, new Blob([text], { type: "application/json" }));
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

const pageOf = ({ id }) => id.slice(0, id.lastIndexOf("/"));
// A place in a lesson or a game is no work to lose.
const isAnswer = ({ id }) => id.startsWith("page/") && !/\/(scroll|board[.\d]*)$/.test(id);

function titleOf(page) {
  const [, kind, name] = page.split("/");
  return card(kind === "new" ? "play" : kind, name)?.title ?? { teachers: say("For teachers"), work: say("My games") }[kind] ?? name;
}

// A game that differs from ours is added as a copy. A page is taken whole, so that two students' answers never mix.
// False if the visitor would rather keep theirs.
export async function addWork(text) {
  const records = recordsIn(text);
  const ours = new Map((await store.list()).map((record) => [record.id, record]));
  const theirs = new Map(records.map(({ id, value }) => [id, value]));
  const answered = new Set(records.filter(isAnswer).map(pageOf));
  // A lesson that another student skipped must not show this one's answers under their name.
  const [us, them] = [[...ours.values()], records].map((work) => ownerOf(work).trim().toLowerCase());
  const replaced = (record) => answered.has(pageOf(record)) || (us && them && us !== them && record.id.startsWith("page/lesson/"));
  const lost = [...ours.values()].filter((record) => isAnswer(record) && replaced(record) && theirs.get(record.id) !== record.value);
  const pages = [...new Set(lost.map(pageOf))].map((page) => `“${titleOf(page)}”`).join(", ");
  if (pages && !confirm(say("This browser has other work on {pages}. Replace it with the file’s? If you cancel, nothing is added.", { pages }))) return false;

  const games = [...ours.values()].filter(({ replay }) => replay);
  const moved = new Map();
  for (const game of records.filter(({ id }) => id.startsWith("game/"))) {
    const twin = games.find(({ replay }) => replay === game.replay);
    const id = twin?.id ?? (ours.has(game.id) ? `game/${freshKey()}` : game.id);
    moved.set(game.id.slice(5), id.slice(5));
    if (!twin) await store.update(id, () => ({ ...game, id }));
  }
  for (const record of records.filter(({ id }) => id.startsWith("page/"))) {
    const id = record.id.replace(/^page\/game\/(\w+)/, (_, key) => `page/game/${moved.get(key) ?? key}`);
    await store.update(id, () => ({ ...record, id, ...(record.game && { game: moved.get(record.game) ?? record.game }) }));
  }
  // Our name must not stand over another's answers.
  if (pages) lost.push({ id: OWNER });
  await store.remove(lost.map(({ id }) => id).filter((id) => !theirs.has(id)));
  return true;
}
