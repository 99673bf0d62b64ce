// A page that runs Python: a board, an explorer or a lesson. Its words show first, and its widgets as they come.
import { html, setText } from "./dom.js";
import { action, announce, bar, logo, myWork, notify } from "./frame.js";
import { Widget } from "./host.js";
import { Keeper } from "./keeper.js";
import { python } from "./python.js";
import { address, card, home, lang, say, site } from "./site.js";

// What is typed in these is kept before it is sent, or if it never is.
const FIELDS = ".gl-exercise:not(.gl-papers) :is(input[type=text], input[type=radio], textarea)";
const PAINTED = /\.(png|gif|mp4)$/;
const LULL = 300;
const BEAT = 400;

let katex;
function setFormulas(element) {
  const formulas = element.querySelectorAll(".app-tex");
  if (!formulas.length) return;
  katex ??= new Promise((onload) => {
    const style = html("link", { rel: "stylesheet", href: address("runtime", "katex.css") });
    document.head.append(style, html("script", { src: address("runtime", "katex.js"), onload }));
  });
  katex.then(() => {
    for (const each of formulas) window.katex.render(each.textContent, each, { displayMode: each.matches(".app-display"), throwOnError: false });
  });
}

function printer() {
  return action(say("Print"), () => window.print());
}

export class Page {
  widgets = new Map();
  // For each cell of code: where its outputs go.
  outputs = [];
  closed = new AbortController();
  beats = 0;

  constructor(kind, name, against) {
    Object.assign(this, { kind, name, against });
    this.keeper = new Keeper(`${kind}/${name}`, {
      moved: (route) => this.isOpen && history.replaceState({ ...history.state, deal: undefined }, "", `#/${route}`),
      copied: () => notify(say("Another tab has changed this game, so yours goes on as a copy. Both are under My games.")),
      overtaken: () => {
        this.reopen();
        notify(say("Another tab has newer work on this page, which is shown now. Please do your last step again."));
      },
    });
    this.main = html("main");
    this.element = html("div", { class: `app-page app-${kind}` }, bar(kind === "lesson" ? printer() : myWork()), this.main);
    if (kind === "lesson") this.main.before(html("div", { class: "app-signature" }, say("Name"), html("i"), say("Date"), html("i")));
    const { signal } = this.closed;
    python.addEventListener("change", () => this.showProgress(), { signal });
    // Not an animation, which would slow Python's start on a weak device.
    this.pulse = setInterval(() => {
      if (python.percent >= 100) this.beats++;
      this.showProgress();
    }, BEAT);
    addEventListener("focus", async () => this.ready && (await this.keeper.isStale()) && this.reopen(), { signal });
  }

  get isOpen() {
    return !this.closed.signal.aborted;
  }

  reopen() {
    if (this.isOpen) dispatchEvent(new Event("reopen"));
  }

  async open() {
    const { kind, name, against } = this;
    python.start();
    const lesson = kind === "lesson" ? await this.readLesson() : void this.main.append(this.room());
    this.showProgress();
    // The last click on the page before may be work on this one, in another language.
    await python.finished;
    const kept = await this.keeper.read();
    if (!this.isOpen) return;
    this.kept = kept.work;
    if (lesson) this.keepPlace();
    const cells = lesson?.cells.filter((cell) => "code" in cell).map(({ code }) => code);
    this.send = python.ask({ type: "open", kind, name, against, deal: history.state?.deal, cells, files: lesson?.files, ...kept }, (message) => this.hear(message));
  }

  async readLesson() {
    const lesson = await (await fetch(address("pages", `${lang}/${card("lesson", this.name).file}`))).json();
    for (const { code, html: words } of lesson.cells) {
      // A cell that only imports will show nothing.
      if (code !== undefined) this.main.append(this.room(!/\)\s*$/.test(code)));
      else this.main.append(Object.assign(html("div", { class: "app-prose", lang: lesson.lang }), { innerHTML: words }));
    }
    const tools = html("div", { class: "app-tools" }, printer(), myWork());
    this.main.append(html("footer", { class: "app-hand-in" }, html("p", {}, say("To hand in your answers, print them, or download them under My games.")), tools));
    setFormulas(this.main);
    return lesson;
  }

  room(quiet) {
    const wait = html("div", { class: "app-wait", role: "status" }, logo(), html("p"), html("progress", { max: 100 }));
    this.outputs.push(html("div", { class: "app-output" }, quiet ? "" : wait));
    return this.outputs.at(-1);
  }

  showProgress() {
    const loading = python.percent < 100;
    for (const wait of this.main.querySelectorAll(".app-wait")) {
      const [, words, progress] = wait.children;
      setText(words, python.broken ? say("This could not be loaded.") : loading ? say("Loading…") : say("Getting ready…"));
      progress.hidden = python.broken;
      // Python's start tells nothing of its progress, so the bar then creeps towards its end.
      progress.value = loading ? 0.6 * python.percent : 100 - 40 * 0.9 ** this.beats;
    }
  }

  hear(message) {
    // Work is kept even if its page has just been left.
    if (message.type === "game") return this.keeper.game(message);
    if (message.type === "work") return this.keeper.work(message);
    if (!this.isOpen) return;
    if (message.type === "deal") return this.holdDeal(message);
    if (message.type === "message") return this.deliver(message);
    if (message.type === "done") {
      this.ready = true;
      return clearInterval(this.pulse);
    }
    const room = this.outputs[message.cell ?? 0];
    room.querySelector(":scope > .app-wait")?.remove();
    const fault = message.fault ?? message.text;
    if (fault) room.append(html("p", { class: "app-fault", role: "alert" }, fault));
    // The lesson's own code wrote this, and the builder ran that.
    else if (message.html) room.append(Object.assign(html("div", { class: "app-result" }), { innerHTML: message.html }));
    else if (message.widget) this.show(message.widget, message.state, room.appendChild(html("div")));
  }

  // A game that nobody has moved in is in no list. The tab's history holds it, for a reload.
  holdDeal({ rules, replay }) {
    if (/^(lesson|learn)\//.test(this.keeper.route)) return;
    const route = `play/${rules}`;
    history.replaceState({ ...history.state, deal: replay }, "", this.keeper.route === route ? location.hash : `#/${route}`);
    this.keeper.route = route;
  }

  async show(key, state, element) {
    const widget = new Widget({ ...state, _window: new URL(site.window, home).href }, (content) => this.send({ type: "request", widget: key, content }));
    this.widgets.set(key, widget);
    await widget.render(element);
    if (this.kind !== "lesson") element.querySelector(".gl-root")?.focus({ preventScroll: true });
    this.keepTyping(`${key}.typed`, element);
  }

  async deliver({ widget, content }) {
    if (content.type !== "download" || !PAINTED.test(content.name)) return this.widgets.get(widget).hear(content);
    // The board counts its messages, so it still gets one.
    this.widgets.get(widget).hear({ type: "notice", text: "", number: content.number });
    try {
      await (await import("./painter.js")).paint(content.name, JSON.parse(atob(content.content)));
    } catch (error) {
      console.error(error);
      announce("painting");
      notify(say("This browser could not make the file."));
    }
  }

  keepTyping(name, element) {
    const fields = [...element.querySelectorAll(FIELDS)];
    const typed = JSON.parse(this.kept[name]?.value ?? "{}");
    fields.forEach((field, index) => {
      if (index in typed && !field.readOnly && !field.disabled) {
        if (field.type === "radio") field.click();
        else field.value = typed[index];
      }
      field.addEventListener("input", () => {
        if (field.type === "radio") for (const other in typed) delete typed[other];
        typed[index] = field.value;
        this.keeper.write(name, JSON.stringify(typed));
      });
    });
  }

  // The place is a cell and a share of its height, which holds in any language and at any width.
  keepPlace() {
    const { signal } = this.closed;
    const cells = [...this.main.children];
    let place = JSON.parse(this.kept.scroll?.value ?? "null");
    // Widgets grow as they come, so the place is held until the reader moves.
    const hold = new ResizeObserver(() => {
      const box = cells[place?.cell]?.getBoundingClientRect();
      if (box) scrollTo(0, scrollY + box.top + place.share * box.height);
    });
    hold.observe(this.main);
    let moved = false;
    const release = () => {
      moved = true;
      hold.disconnect();
    };
    for (const type of ["wheel", "touchstart", "pointerdown", "keydown", "input"]) addEventListener(type, release, { signal, passive: true });
    signal.addEventListener("abort", release);
    let timer;
    const note = () => {
      const cell = cells.findIndex((each) => each.getBoundingClientRect().bottom > 0);
      if (!moved || cell < 0) return;
      const { top, height } = cells[cell].getBoundingClientRect();
      place = { cell, share: Math.round((-1000 * top) / (height || 1)) / 1000 };
      clearTimeout(timer);
      timer = setTimeout(() => this.keeper.scroll(place), LULL);
    };
    for (const type of ["scroll", "click"]) addEventListener(type, note, { signal, passive: true });
  }

  close() {
    for (const widget of this.widgets.values()) widget.close();
    clearInterval(this.pulse);
    this.closed.abort();
  }
}
