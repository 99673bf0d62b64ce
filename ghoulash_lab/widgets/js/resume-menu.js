// The games that boards have saved by themselves. The kernel lists them when the menu opens.
import { html } from "./dom.js";
import { Popover, choice } from "./popover.js";
import { lang, say } from "./words.js";

export class ResumeMenu {
  constructor(ask) {
    this.ask = ask;
    this.list = html("div", { class: "gl-stack gl-saved-games" });
    this.menu = new Popover(say("Resume"), say("Go back to a saved game"), html("b", {}, say("Saved games")), this.list);
    this.menu.opener.addEventListener("click", () => {
      this.list.replaceChildren();
      if (!this.menu.panel.hidden) ask("recent");
    });
    this.element = this.menu.element;
    this.element.classList.add("gl-not-for-visitors");
  }

  show(games) {
    const row = ({ title, details, saved }, game) => {
      const when = new Date(1000 * saved).toLocaleString(lang, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
      const resume = () => {
        this.menu.open(false);
        this.ask("resume", { game });
      };
      return choice(title, [...details, when.replaceAll(" ", "\u00a0")].join(" · "), resume);
    };
    const none = html("p", { class: "gl-small" }, say("No other game yet. Each one is saved as you play, and listed here."));
    this.list.replaceChildren(...(games.length ? games.map(row) : [none]));
    if (!this.menu.panel.hidden) this.menu.keepInside();
  }
}
