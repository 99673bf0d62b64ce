// The new-game page. Python says what the game offers and checks the answers: see `new_game.py`.
import { html, setText } from "./dom.js";
import { action, encoded, notify, offer } from "./frame.js";
import { Page } from "./page.js";
import { python } from "./python.js";
import { card, say } from "./site.js";

const MOST_BYTES = 1e6;
// Typing is checked once it has paused for this many milliseconds.
const LULL = 400;

export const isBox = (name) => /\.toml$/i.test(name);
const standIn = (is) => (is ? html("span", { class: "app-chip" }, say("stand-in")) : "");

// Answers on their way to another game's page.
let carried;

function carry(game, answers, move = "replaceState") {
  carried = answers;
  history[move](null, "", `#/new/${game}`);
  dispatchEvent(new Event("reopen"));
}

async function contents(files) {
  const large = files.find(({ size }) => size > MOST_BYTES);
  if (large) return void notify(say("That file is too large."));
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await encoded(file)])));
}

// Dropped on any page. The box then says which game it is for.
export async function openBox(dropped) {
  const files = await contents(dropped);
  if (files) carry("last-game", { files, box: Object.keys(files).find(isBox) }, "pushState");
}

export class NewGame extends Page {
  asked = 0;
  // The names of the files that were added last.
  added = [];
  // By part of the form: where its fault is told.
  faults = {};

  constructor(name) {
    super("new", name);
    this.title = `${say("New game")} · ${card("play", name).title}`;
    this.fields = html("div", { class: "app-fields" });
    this.picture = html("img", { alt: "" });
    this.goal = html("p");
    this.rests = html("summary");
    this.start = html("button", { class: "app-button app-primary" });
    this.chooser = html("input", { type: "file", accept: ".toml,.txt", multiple: "", hidden: true });
    this.chooser.onchange = () => this.add([...this.chooser.files]).then(() => (this.chooser.value = ""));
    const meaning = html("p", {}, standIn(true), " ", say("marks our own invention, in place of something that the rulebook does not print."));
    this.preview = html("div", { class: "app-preview" }, this.picture, this.goal, html("details", {}, this.rests), meaning);
    const onsubmit = (event) => (event.preventDefault(), this.check({ deals: true }));
    const rules = html("a", { class: "app-button", href: `#/rules/${name}` }, say("How to play"));
    const go = html("div", { class: "app-go" }, this.start, rules);
    this.form = html("form", { onsubmit, hidden: true }, this.fields, html("aside", {}, this.preview, go), this.chooser);
  }

  async open() {
    const [news, title] = [carried, card("play", this.name).title];
    carried = undefined;
    this.main.append(html("p", { class: "app-over" }, say("New game")), html("h1", {}, title), this.room(), this.form);
    this.showProgress();
    const { work } = await this.keeper.read();
    const kept = JSON.parse(work.answers?.value ?? "{}");
    this.answers = { table: false, bots: [], names: [], box: "", options: {}, files: {}, ...kept };
    if (news) Object.assign(this.answers, news, { files: { ...kept.files, ...news.files }, options: { ...kept.options, ...news.options } });
    await this.check({ redraw: true, keeps: Boolean(news) });
    if (news) this.fields.lastChild?.scrollIntoView({ block: "center" });
    clearInterval(this.pulse);
    this.ready = true;
  }

  keep() {
    this.keeper.write("answers", JSON.stringify(this.answers));
  }

  // The options belong to the box that they change.
  get options() {
    return (this.answers.options[this.answers.box] ??= {});
  }

  change(apply) {
    apply();
    this.keep();
    return this.check({ redraw: true });
  }

  type(apply) {
    apply();
    this.keep();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), LULL);
  }

  async check({ redraw, deals, keeps } = {}) {
    clearTimeout(this.timer);
    const turn = ++this.asked;
    this.stale ||= redraw;
    this.form.setAttribute("aria-busy", true);
    const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const told = await new Promise((resolve) => python.ask({ type: "form", name: this.name, answers: this.answers, theme, deals }, resolve));
    if (!this.isOpen || turn !== this.asked) return;
    this.form.setAttribute("aria-busy", false);
    if (told.type !== "form") return this.refuse(told.text);
    if (told.game !== this.name) return this.handOver(told.game, keeps);
    if (keeps) this.keep();
    if (told.deal) {
      history.pushState({ deal: told.deal }, "", `#/play/${this.name}`);
      return this.reopen();
    }
    this.outputs[0].remove();
    this.form.hidden = false;
    if (this.stale) this.draw(told);
    this.stale = false;
    this.tell(told, deals);
  }

  // Only answers from a damaged file of work come to this.
  refuse(text) {
    const afresh = async () => (this.keeper.write("answers", "{}"), this.reopen());
    this.main.replaceChildren(html("p", { class: "app-fault", role: "alert" }, text), action(say("Start afresh"), afresh));
  }

  // A box for another game goes to that game's page, with the maps beside it.
  handOver(game, unkept) {
    const { box, files } = this.answers;
    const moving = Object.fromEntries(Object.entries(files).filter(([name]) => name === box || (!isBox(name) && (unkept || this.added.includes(name)))));
    if (!unkept) {
      for (const name in moving) delete files[name];
      this.answers.box = this.before in files ? this.before : "";
      this.keep();
    }
    carry(game, { ...(!unkept && this.seating(game)), box, files: moving });
  }

  // Who plays goes along to another box of the same rules, if it has been said.
  seating(game) {
    const { table, bots, names } = this.answers;
    return card("play", this.name).kin.includes(game) && (table || bots.length || names.length) && { table, bots, names };
  }

  async add(given) {
    const hasMaps = this.told?.choices.some(({ option }) => option === "map");
    if (!hasMaps && !given.some(({ name }) => isBox(name))) return notify(say("A box file’s name ends in .toml."));
    const files = await contents(given);
    if (!files) return;
    this.added = Object.keys(files);
    this.before = this.answers.box;
    await this.change(() => {
      Object.assign(this.answers.files, files);
      const box = this.added.find(isBox);
      const map = this.added.find((name) => !isBox(name));
      if (box) this.answers.box = box;
      if (map) this.options.map = map;
    });
    (this.fields.querySelector(".app-fault:not([hidden])") ?? this.fields.lastChild).scrollIntoView({ block: "center" });
  }

  // Whether the files are for this page. A transcript is text too, but draws no walls.
  async drop(files) {
    const isMap = async (file) => /\.txt$/i.test(file.name) && /^\s*\+[-–—]/m.test(await file.slice(0, MOST_BYTES).text());
    if (!this.answers || !(files.some(({ name }) => isBox(name)) || (await isMap(files[0])))) return false;
    await this.add(files);
    return true;
  }

  tell({ fault, picture, goal, assumptions }, pressed) {
    for (const [part, place] of Object.entries(this.faults)) {
      setText(place, part === fault.part ? fault.text : "");
      place.hidden = part !== fault.part;
    }
    if (pressed) this.faults[fault.part]?.scrollIntoView({ block: "center" });
    this.preview.classList.toggle("app-dim", !picture);
    if (!picture) return;
    this.picture.src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    setText(this.goal, goal);
    setText(this.rests, assumptions);
  }

  draw(told) {
    const focused = this.fields.contains(document.activeElement) && document.activeElement;
    const { answers } = this;
    this.told = told;
    const find = (wanted) => told.choices.find(({ option }) => option === wanted);
    const [count, cast] = [find("players"), told.choices.find(({ kind }) => kind === "seats")];
    const others = told.choices.filter((choice) => choice !== count && choice !== cast);
    const places = [
      { value: false, label: say("On this screen"), line: told.bots.length > 1 ? say("Against bots, or with friends.") : say("A game for one.") },
      { value: true, label: say("At a real table"), line: say("You enter what happens, to make a replay of it.") },
    ];
    this.fields.replaceChildren(
      this.group(say("Where is it played?"), this.picks("table", places, answers.table, (table) => (answers.table = table))),
      this.group(say("Players"), count ? this.choice(count) : "", ...told.bots.map((_, seat) => this.seat(seat, cast)), this.fault("seats")),
      ...others.map((choice) => this.group(html("span", {}, choice.label, " ", standIn(choice.standIn)), choice.line ? html("p", {}, choice.line) : "", this.choice(choice))),
      this.fault("options"),
      this.group(say("Box"), ...this.boxes(), this.fault("box")),
    );
    setText(this.start, answers.table ? say("Start entering") : say("Start the game"));
    const again = focused && [...this.fields.querySelectorAll("[id]")].find(({ id }) => id === focused.id);
    if (again) again.focus({ preventScroll: true });
    if (again?.type === "text") again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  group(title, ...parts) {
    return html("fieldset", {}, html("legend", {}, title), ...parts);
  }

  fault(part) {
    return (this.faults[part] = html("p", { class: "app-fault", role: "alert", hidden: true }));
  }

  // A list as `chosen` makes tick boxes.
  picks(name, items, chosen, apply) {
    const some = Array.isArray(chosen);
    const pick = ({ value, label, line, standIn: invented, more = "" }) => {
      const input = html("input", { type: some ? "checkbox" : "radio", name, id: `${name} ${value}` });
      input.checked = some ? chosen.includes(value) : chosen === value;
      input.onchange = () => this.change(() => apply(some ? items.filter((_, at) => inputs[at].checked).map((item) => item.value) : value));
      const words = html("span", {}, html("b", {}, label), line || invented ? html("small", {}, line ?? "", " ", standIn(invented)) : "");
      return html("label", { class: "app-pick" }, input, words, more);
    };
    const brief = items.every(({ label, line }) => label.length < 12 && !line);
    const element = html("div", { class: `app-picks ${brief ? "app-brief" : ""}` }, ...items.map(pick));
    const inputs = element.querySelectorAll("input");
    return element;
  }

  choice({ option, label, value, kind, items }) {
    const apply = (answer) => (this.options[option] = answer);
    if (kind === "text") return this.text(option, label, this.options[option] ?? value, value, apply);
    const own = items.map((item) => (Object.hasOwn(this.answers.files, item.value) ? { ...item, more: this.remover(item.value) } : item));
    const picks = this.picks(option, own, value, apply);
    Object.assign(picks, { role: "group", ariaLabel: label });
    return picks;
  }

  text(id, label, value, placeholder, apply, maxlength = 200) {
    const oninput = ({ target }) => this.type(() => apply(target.value));
    return html("input", { type: "text", id, "aria-label": label, value, placeholder, maxlength, dir: "auto", autocomplete: "off", spellcheck: "false", oninput });
  }

  select(id, label, items, chosen, apply) {
    const options = items.map(([value, words]) => html("option", { value, selected: value === chosen }, words));
    return html("select", { id, "aria-label": label, onchange: ({ target }) => this.change(() => apply(target.value)) }, ...options);
  }

  seat(seat, cast) {
    const { answers, told } = this;
    const number = seat + 1;
    const row = html("div", { class: "app-seat", role: "group", "aria-label": say("Player {number}", { number }) });
    row.append(html("b", { style: `background: var(--app-seat-${seat})` }, number));
    row.append(this.text(`name ${seat}`, say("Name"), answers.names[seat] ?? "", told.names[seat], (name) => (answers.names[seat] = name), 40));
    const { people, ...bots } = card("play", this.name).against;
    const who = [["", say("A person")], ...Object.entries(bots)];
    if (people && !answers.table) row.append(this.select(`bot ${seat}`, say("Played by"), who, told.bots[seat], (bot) => (answers.bots[seat] = bot)));
    if (!cast) return row;
    // Whoever had that character takes this one's.
    const swap = (wanted) => {
      const [seats, other] = [[...cast.value], cast.value.indexOf(wanted)];
      if (other >= 0) seats[other] = seats[seat];
      seats[seat] = wanted;
      this.options[cast.option] = cast.value = seats;
    };
    const { line, standIn: invented } = cast.items.find(({ value }) => value === cast.value[seat]);
    row.append(this.select(`character ${seat}`, cast.label, cast.items.map(({ value, label }) => [value, label]), cast.value[seat], swap));
    row.append(html("small", {}, line, " ", standIn(invented)));
    return row;
  }

  remover(name) {
    const remove = () => {
      delete this.answers.files[name];
      delete this.answers.options[name];
      if (this.answers.box === name) this.answers.box = "";
    };
    return html("button", { type: "button", "aria-label": say("Remove {file}", { file: name }), onclick: () => this.change(remove) }, "×");
  }

  boxes() {
    const { answers, told } = this;
    const ours = card("play", this.name).kin.map((value) => ({ value, label: card("play", value).title, standIn: card("play", value).standIn }));
    const own = Object.keys(answers.files).filter(isBox).map((value) => ({ value, label: value, line: say("Your own file"), more: this.remover(value) }));
    const choose = (box) => {
      if (isBox(box) || box === this.name) return void (answers.box = isBox(box) ? box : "");
      const { map, ...options } = answers.options[""] ?? {};
      // Once this page has kept its own answers.
      queueMicrotask(() => carry(box, { ...this.seating(box), box: "", ...(Object.keys(options).length && { options: { "": options } }) }));
    };
    const hasMaps = told.choices.some(({ option }) => option === "map");
    const tools = [action(hasMaps ? say("Add a box file or a map…") : say("Add a box file…"), () => this.chooser.click())];
    const save = ({ name, content }) => offer(name, new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
    if (told.template) tools.push(action(say("Download one to fill in"), () => save(told.template)));
    const about = say("A box is a game’s pieces and numbers. A box file (.toml) changes them. Drop one here, or add it.");
    return [html("p", {}, about), this.picks("box", [...ours, ...own], answers.box || this.name, choose), html("div", { class: "app-tools" }, ...tools)];
  }
}
