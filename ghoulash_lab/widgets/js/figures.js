// A chart's numbers in words: the tables behind it, and a tip under the pointer or a finger.
import { html, setText } from "./dom.js";
import { say } from "./words.js";

export class Tables {
  tables = [];

  constructor() {
    const attributes = { class: "gl-tables", role: "region", "aria-label": say("Tables"), tabindex: 0 };
    this.element = html("div", attributes);
    this.element.hidden = true;
  }

  toggle() {
    this.element.hidden = !this.element.hidden;
    this.show(this.tables);
    return !this.element.hidden;
  }

  show(tables) {
    this.tables = tables;
    if (this.element.hidden) return;
    const line = ([first, ...rest]) =>
      html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((c) => html("td", {}, c)));
    const table = ([caption, head, rows]) =>
      html(
        "table",
        {},
        html("caption", {}, caption),
        html("thead", {}, html("tr", {}, ...head.map((c) => html("th", { scope: "col" }, c)))),
        html("tbody", {}, ...rows.map(line)),
      );
    this.element.replaceChildren(...tables.map(table));
  }
}

export class Tip {
  constructor(stage) {
    this.stage = stage;
    this.element = html("div", { class: "gl-tip", "aria-hidden": true });
    stage.append(this.element);
    for (const type of ["pointermove", "pointerdown"]) {
      stage.addEventListener(type, (event) => this.follow(event));
    }
    // A finger leaves as soon as it lifts, and its tip should stay to be read.
    stage.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.at());
    this.at();
  }

  follow({ clientX, clientY }) {
    // A bar that can be clicked has its offer over its probe.
    const under = this.stage.getRootNode().elementsFromPoint(clientX, clientY);
    this.at(under.map((element) => element.closest('[data-key^="probe"]')).find(Boolean));
    const { left, top, width } = this.stage.getBoundingClientRect();
    const x = clientX - left;
    const shift = x > width / 2 ? "calc(-100% - 14px)" : "14px";
    this.element.style.transform = `translate(${x}px, ${clientY - top}px) translate(${shift}, -50%)`;
  }

  at(probe = null) {
    this.probe?.classList.remove("gl-probed");
    this.probe = probe;
    probe?.classList.add("gl-probed");
    this.refresh();
  }

  refresh() {
    this.element.hidden = !this.probe?.isConnected;
    setText(this.element, this.probe?.getAttribute("aria-label") ?? "");
  }
}
