// The steps that an exported page lists by name. Without spoilers, none that lies ahead.
import { button, html } from "./dom.js";
import { say } from "./words.js";

export class Moments {
  constructor(frames, go) {
    this.items = frames.flatMap(({ bookmarks = [] }, index) =>
      bookmarks.map((label) => {
        const element = button(`★ ${label}`, () => go(index), { title: label, dir: "auto" });
        return { index, element };
      }),
    );
    const buttons = this.items.map((item) => item.element);
    this.element = html("nav", { class: "gl-page-moments", "aria-label": say("Moments") }, ...buttons);
  }

  update(shown, spoilers) {
    for (const { index, element } of this.items) {
      element.hidden = !spoilers && index > shown;
      element.setAttribute("aria-current", index === shown);
    }
    this.element.hidden = this.items.every((item) => item.element.hidden);
  }
}
