// Chooses whose view is on show. Not a <select>, where a stray arrow key would reveal a secret.
import { button, html, setText } from "./dom.js";
import { tickBox } from "./popover.js";
import { say } from "./words.js";

export function viewLabel(names, view) {
  return { public: say("Public view"), all: say("Everything revealed") }[view] ?? say("{who}’s view", { who: names[view] });
}

export class ViewMenu {
  constructor(choose) {
    this.choose = choose;
    this.list = html("div", { class: "gl-menu", role: "group", "aria-label": say("Views") });
    this.opener = button("", () => this.open(this.list.hidden), { title: say("Whose view") });
    this.element = html("div", { class: "gl-views" }, this.opener, this.list);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.open(false));
    this.guard = tickBox(say("No spoilers"));
    this.guard.element.title = say("Hide everything beyond the furthest step shown");
    this.guard.input.addEventListener("change", () => {
      this.open(false);
      this.onSpoilers(!this.guard.input.checked);
    });
    this.open(false);
  }

  showSpoilers(spoilers) {
    this.guard.input.checked = !spoilers;
  }

  open(open) {
    if (!open && this.list.matches(":focus-within")) this.opener.focus();
    this.list.hidden = !open;
    this.opener.setAttribute("aria-expanded", open);
  }

  // Returns the label of the view on show.
  load(names, viewer) {
    const views = ["public", ...names.keys(), "all"];
    const labels = new Map(views.map((view) => [view, viewLabel(names, view)]));
    const item = ([view, label]) => {
      const choose = () => {
        this.open(false);
        this.choose(view);
      };
      return button(label, choose, { "data-view": view, "aria-current": view === viewer });
    };
    this.list.replaceChildren(...[...labels].map(item), this.guard.element);
    setText(this.opener, `${labels.get(viewer)} ▾`);
    return labels.get(viewer);
  }
}
