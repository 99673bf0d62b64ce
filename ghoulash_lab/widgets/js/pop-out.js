// A window that follows the board, for OBS to capture. `live.js` runs in it.
// In a notebook it shows a live overlay. In the app it calls this page, which hands it the pictures.
import { button, glyph, html, setText } from "./dom.js";
import { withStorage } from "./drafts.js";
import { LAYOUTS } from "./export-menu.js";
import { Popover, tickBox } from "./popover.js";
import { viewLabel } from "./view-menu.js";
import { say } from "./words.js";

const LOOK = "ghoulash-lab window look";
const OUTWARDS = "M13 3h8v8h-2.5V7.3l-7 7-1.8-1.8 7-7H13zM3 6h7v2.5H5.5v10h10V14H18v7H3z";
const WINDOW_THEMES = { auto: say("As on this page"), light: say("Light"), dark: say("Dark") };
const BACKGROUNDS = { plain: say("Plain"), magenta: say("Chroma key: magenta"), green: say("Chroma key: green") };

const listed = (labels) => Object.entries(labels).map(([value, label]) => html("option", { value }, label));

// A secret view is granted to one window for one game. The window's address holds a `pass`, and
// this page's entry in the tab's history holds its view, which so outlasts a reload.
const granted = (pass) => history.state?.aired?.[pass] ?? "public";
const grant = (aired) => history.replaceState({ ...history.state, aired }, "");

// Of a page's boards, the one that its windows follow.
let followed = null;

export class PopOut {
  // By key: each window that has called, with its layout, its pass and its view.
  windows = new Map();
  // Each request to Python has a number, so that a late picture for an earlier one is known.
  tickets = 0;

  constructor(board) {
    this.board = board;
    this.page = board.link.model.get("_window");
    const labels = { view: say("View"), layout: say("Layout"), theme: say("Theme"), background: say("Background") };
    const { full, ...parts } = LAYOUTS;
    const options = { view: {}, layout: { full: say("Whole table"), ...parts }, theme: WINDOW_THEMES, background: BACKGROUNDS };
    this.fields = Object.fromEntries(Object.keys(labels).map((name) => [name, html("select", { class: "gl-field" }, ...listed(options[name]))]));
    this.upright = tickBox(say("Upright"));
    this.warning = html("p", { class: "gl-small gl-unsaved", role: "status" });
    const rows = Object.entries(labels).map(([name, label]) => html("label", { class: "gl-setting" }, label, this.fields[name]));
    this.submit = button("", () => this.open(), { class: "gl-button gl-primary" });
    const how = html("p", { class: "gl-small" }, say("It follows this board. In OBS, add it as a Window Capture, and do not minimise it."));
    this.menu = new Popover("", say("A window for OBS to capture"), ...rows, this.upright.element, this.warning, this.submit, how);
    this.element = this.menu.element;
    this.fields.view.addEventListener("change", () => this.view === "public" && this.hideSecrets());
    this.fields.layout.addEventListener("change", () => this.showAiredView());
    this.element.addEventListener("change", () => this.keepLook());
    withStorage((storage) => {
      const { upright, ...look } = JSON.parse(storage.getItem(LOOK));
      for (const name in look) if (look[name] in options[name]) this.fields[name].value = look[name];
      this.upright.input.checked = upright;
    });
    this.listener = (event) => this.answer(event);
    if (this.page) addEventListener("message", this.listener);
  }

  get look() {
    const { layout, theme, background } = this.fields;
    return { layout: layout.value, theme: theme.value, background: background.value, upright: this.upright.input.checked };
  }

  // A graph is always the public's.
  get view() {
    const { value } = this.fields.view;
    return this.look.layout === "graph" ? "public" : /^\d/.test(value) ? Number(value) : value;
  }

  // The open window that the menu stands for, if there is one.
  get aired() {
    return [...this.windows.values()].find(({ layout }) => layout === this.look.layout);
  }

  showAiredView() {
    if (this.aired) this.fields.view.value = this.aired.view;
  }

  // Secrets go on air at the press of the button, but come off at once. The window calls again.
  hideSecrets() {
    const { aired } = this;
    if (!aired || aired.view === "public") return;
    grant({ ...history.state?.aired, [aired.pass]: "public" });
    this.drop((each) => each === aired);
  }

  // All but the view, which starts as the public's.
  keepLook() {
    this.show();
    withStorage((storage) => storage.setItem(LOOK, JSON.stringify(this.look)));
  }

  load({ names, estimated, visitor }) {
    // A notebook that serves visitors has no overlay.
    this.element.hidden = Boolean(visitor) && !this.page;
    const { view, layout } = this.fields;
    const chosen = view.value;
    view.replaceChildren(...["public", ...names.keys(), "all"].map((value) => html("option", { value, selected: String(value) === chosen }, viewLabel(names, value))));
    layout.lastChild.hidden = layout.lastChild.disabled = !estimated;
    if (!estimated && layout.value === "graph") layout.value = "full";
    this.show();
  }

  show() {
    const views = [...this.windows.values()].map(({ view }) => view);
    this.fields.view.disabled = this.look.layout === "graph";
    const secret = views.some((view) => view !== "public");
    this.warning.hidden = !secret && this.view === "public";
    setText(this.warning, this.warning.hidden ? "" : say("Your audience will see secrets."));
    setText(this.submit, this.aired ? say("Update the window") : say("Open the window"));
    this.menu.opener.classList.toggle("gl-on-air", views.length > 0);
    const label = secret ? say("On air, with secrets") : views.length ? say("On air") : say("Pop out");
    if (this.menu.opener.ariaLabel === label) return;
    this.menu.opener.ariaLabel = label;
    this.menu.opener.replaceChildren(views.length ? label : glyph(OUTWARDS));
  }

  // Each layout has one window, which is used again, so that OBS does not lose it.
  open() {
    const { look, view, page } = this;
    const title = `${this.fields.layout.selectedOptions[0].text} · Ghoulash Lab`;
    const size = look.upright ? "width=450,height=800" : `width=1280,height=${look.layout === "graph" ? 320 : 720}`;
    const pass = view === "public" ? "" : Math.random().toString(36).slice(2);
    const address = page ? `${page}#${new URLSearchParams({ ...look, title, pass })}` : "";
    const popup = window.open(address, page ? `ghoulash-${look.layout}` : "", `popup,${size}`);
    if (!popup) return this.board.shell.notify(say("The browser blocked the window. Allow pop-ups for this page, and try again."), true);
    this.menu.open(false);
    if (!page) {
      this.opening = { popup, hash: new URLSearchParams({ background: look.background, title }) };
      return this.board.ask("on-air", { ...look, view });
    }
    if (followed !== this) followed?.drop();
    followed = this;
    if (pass) grant({ ...history.state?.aired, [pass]: view });
  }

  onAir({ url }) {
    if (url) this.opening?.popup.location.replace(`${url}#${this.opening.hash}`);
    this.opening = null;
  }

  answer({ source, origin, data }) {
    const { key, look } = data?.ghoulash ?? {};
    if (!key || origin !== location.origin || !this.board.state.tick || (followed ??= this) !== this || this.windows.has(key)) return;
    this.drop((each) => each.source === source);
    const view = granted(look.pass);
    const ticket = String(++this.tickets);
    this.windows.set(key, { source, view, ticket, layout: look.layout, pass: look.pass });
    if (look.layout === this.look.layout) this.showAiredView();
    this.board.link.tell({ type: "window", key: ticket, view, layout: look.layout, theme: look.theme, upright: look.upright === "true" });
    this.watch ??= setInterval(() => this.drop(({ source }) => source.closed), 1000);
    this.show();
  }

  hear({ key: ticket, picture }) {
    const open = [...this.windows.values()].find((each) => each.ticket === ticket);
    if (picture) return open?.source.postMessage(picture, location.origin);
    if (!open) return;
    // The board has turned to another game.
    grant({});
    this.fields.view.value = "public";
    this.drop((each) => each === open);
  }

  drop(matches = () => true) {
    for (const [key, each] of this.windows) {
      if (!matches(each)) continue;
      this.windows.delete(key);
      this.board.link.tell({ type: "window", key: each.ticket });
    }
    this.show();
  }

  close() {
    removeEventListener("message", this.listener);
    clearInterval(this.watch);
    this.drop();
    if (followed === this) followed = null;
  }
}
