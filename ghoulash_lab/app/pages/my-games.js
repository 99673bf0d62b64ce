// "My games": what this browser keeps, with the means to go on with it, carry it away or clear it.
import { html } from "./dom.js";
import { action, bar, encoded, notify, offer } from "./frame.js";
import { picture } from "./home.js";
import { python } from "./python.js";
import { card, lang, menu, say } from "./site.js";
import { freshKey, store } from "./store.js";
import { openSheet } from "./teachers.js";
import { OWNER, addWork, downloadWork, isWork, ownerOf } from "./work-file.js";

const MOST_BYTES = 32e6;
const LONGEST_NAME = 80;

function when(saved) {
  return new Date(saved).toLocaleString(lang, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
}

// Python checks a replay or a transcript, and gives it back as a game to keep.
async function addGame(file) {
  const read = { type: "read", name: file.name, content: await encoded(file) };
  const { rules, players, steps, replay, warning } = await new Promise((resolve, reject) =>
    python.ask(read, (message) => (message.type === "game" ? resolve(message) : reject(new Error(message.text)))),
  );
  const id = `game/${freshKey()}`;
  await store.update(id, () => ({ name: file.name.replace(/(\.ghoul)?\.\w+$/, "").slice(0, LONGEST_NAME), rules, players, steps, replay }));
  return { route: id, warning };
}

export async function openFile(file) {
  if (openSheet(file)) return;
  try {
    if (file.size > MOST_BYTES) throw new Error(say("That file is too large."));
    notify(say("Opening {file}…", { file: file.name }));
    const text = await file.text();
    if (isWork(text) && !(await addWork(text))) return notify(say("Nothing was added."));
    const { route, warning } = isWork(text) ? {} : await addGame(file);
    history.pushState(null, "", `#/${route ?? "work"}`);
    dispatchEvent(new Event("reopen"));
    if (warning) notify(warning);
    if (!route) notify(say("The work in {file} is now in this browser.", { file: file.name }));
  } catch (error) {
    notify(error.message);
  }
}

export class MyGames {
  constructor() {
    this.main = html("main");
    this.element = html("div", { class: "app-page app-work" }, bar(), this.main);
  }

  async open() {
    const records = (await store.list()).sort((one, other) => other.saved - one.saved);
    const games = records.filter(({ id }) => id.startsWith("game/"));
    const pages = ["lesson", "explore"].flatMap((kind) => Object.keys(menu(kind)).flatMap((name) => this.page(kind, name, records)));
    const chooser = html("input", { type: "file", accept: ".json,.txt,.csv", hidden: true });
    chooser.onchange = () => chooser.files[0] && openFile(chooser.files[0]).then(() => (chooser.value = ""));
    const tools = [action(say("Download all my work"), downloadWork), action(say("Open a file"), () => chooser.click()), action(say("Clear all"), () => this.clear(), "app-danger")];
    tools[0].disabled = tools[2].disabled = !records.length;
    const owner = html("input", { type: "text", maxlength: LONGEST_NAME, autocomplete: "off", value: ownerOf(records) });
    owner.oninput = () => {
      const value = JSON.stringify({ name: owner.value });
      store.update(OWNER, () => ({ value }));
      tools[2].disabled = false;
    };
    const none = html("p", { class: "app-empty" }, say("No game yet. Each one is saved as you play, and listed here."));
    this.main.replaceChildren(
      html("h1", {}, say("My games")),
      html("p", {}, say("Your work is kept in this browser only. Download it to hand it in, or to open it on another device. Clear it before you leave a shared computer.")),
      html("label", { class: "app-owner" }, say("Your name, if you hand this in"), owner),
      html("div", { class: "app-tools" }, ...tools, chooser),
      games.length ? html("ul", {}, ...games.map((game) => this.game(game))) : pages.length ? "" : none,
      ...(pages.length ? [html("h2", {}, say("Lessons and explorers")), html("ul", {}, ...pages)] : []),
    );
  }

  row(first, title, details, ...tools) {
    const words = html("div", {}, html("h3", {}, title), html("p", {}, details.filter(Boolean).join(" · ")));
    return html("li", { "aria-label": title }, first, words, html("div", { class: "app-tools" }, ...tools));
  }

  resume(route) {
    return html("a", { class: "app-button app-primary", href: `#/${route}` }, say("Resume"));
  }

  game({ id, name, rules, players, steps, replay, saved }) {
    const known = card("play", rules);
    const title = name || (known?.title ?? rules);
    const rename = async () => {
      const typed = prompt(say("A name for this game"), title);
      if (typed !== null) await store.update(id, (old) => old && { ...old, name: typed.trim().slice(0, LONGEST_NAME) });
      this.open();
    };
    const download = () => offer(`${name || rules}.ghoul.json`, new Blob([replay], { type: "application/json" }));
    const details = [name && known?.title, players.join(", "), say("step {step}", { step: steps }), when(saved)];
    const tools = [this.resume(id), action(say("Rename"), rename), action(say("Download"), download), this.remover(title, `page/${id}/`, id)];
    return this.row(known ? picture("play", rules) : html("b"), title, details, ...tools);
  }

  page(kind, name, records) {
    const prefix = `page/${kind}/${name}/`;
    const latest = records.find(({ id }) => id.startsWith(prefix) && !id.endsWith("/scroll"));
    if (!latest) return [];
    const { title } = card(kind, name);
    const first = kind === "lesson" ? html("b", {}, parseInt(name, 10)) : picture(kind, name);
    return this.row(first, title, [when(latest.saved)], this.resume(`${kind}/${encodeURIComponent(name)}`), this.remover(title, prefix));
  }

  remover(title, prefix, ...others) {
    const remove = async () => {
      if (!confirm(say("Delete your work on “{title}”? This cannot be undone.", { title }))) return;
      await store.remove([...others, ...(await store.list(prefix)).map(({ id }) => id)]);
      this.open();
    };
    return action(say("Delete"), remove, "app-danger");
  }

  async clear() {
    if (!confirm(say("Delete all your games and answers from this browser? This cannot be undone."))) return;
    await store.remove((await store.list()).map(({ id }) => id));
    // A board holds a note there until Python has it.
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith("ghoulash-lab draft ")) localStorage.removeItem(key);
    } catch {}
    this.open();
  }
}
