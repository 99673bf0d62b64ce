// The log in plain sentences, and its newest lines for a screen reader.
import { html } from "./dom.js";
import { say } from "./words.js";

// Until it is scrolled, only the latest lines are in the page, so that a long game scrubs as fast
// as a short one.
const LATEST_LINES = 120;
const SCROLLING_KEY = /^(ArrowUp|ArrowDown|PageUp|PageDown|Home|End)$/;

export class LogPanel {
  // The element of each line in the page. It is kept, so that only new lines are laid out.
  items = new Map();
  shown = [[], 0, 0];
  whole = false;

  constructor() {
    this.list = html("ol", { class: "gl-log", tabindex: 0, "aria-label": say("Log"), "data-empty": say("The log of the game appears here, newest first.") });
    this.speech = html("div", { class: "gl-spoken", role: "log", "aria-live": "polite" });
    this.element = html("div", { class: "gl-log-panel" }, this.list, this.speech);
    this.list.addEventListener("scroll", () => this.unfold(this.list.scrollTop > 0));
    this.list.addEventListener("keydown", (event) => {
      if (!SCROLLING_KEY.test(event.key)) return;
      event.stopPropagation();
      if (event.key === "End") this.unfold(true);
    });
  }

  unfold(whole) {
    if (whole === this.whole) return;
    this.whole = whole;
    this.show(...this.shown);
  }

  // Shows the lines before `end`. Those from `fresh` on belong to the step on show.
  show(lines, fresh, end) {
    this.shown = [lines, fresh, end];
    const first = this.whole ? 0 : Math.max(0, end - LATEST_LINES);
    const stale = this.items;
    this.items = new Map();
    let older = null;
    lines.slice(first, end).forEach((line, index) => {
      const look = { "data-topic": line.topic, "data-seat": line.seat ?? undefined };
      // Newest first: in view with no scrolling, and so with no forced layout.
      older = stale.get(line) ?? this.list.insertBefore(html("li", look, line.text), older);
      older.classList.toggle("gl-fresh", first + index >= fresh);
      this.items.set(line, older);
      stale.delete(line);
    });
    for (const item of stale.values()) item.remove();
  }

  announce(lines) {
    this.speech.append(...lines.slice(-6).map((line) => html("p", {}, line.text)));
    while (this.speech.childElementCount > 12) this.speech.firstChild.remove();
  }

  forget() {
    this.speech.replaceChildren();
    this.show([], 0, 0);
    this.whole = false;
    this.list.scrollTop = 0;
  }
}
