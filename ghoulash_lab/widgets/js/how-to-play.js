// The goal, on a bar under the board that opens into the game's How to play page.
import { html, setText } from "./dom.js";
import { say } from "./words.js";

export class HowToPlay {
  constructor(ask) {
    this.goal = html("span", { dir: "auto" });
    this.page = html("div");
    this.fetch = () => this.element.open && ask();
    const summary = html("summary", {}, html("b", {}, say("How to play")), " ", this.goal);
    this.element = html("details", { class: "gl-how", ontoggle: this.fetch }, summary, this.page);
  }

  // The board may have turned to another game, or to the same one with other options.
  load({ title, goal = "", assumptions }) {
    setText(this.goal, goal);
    this.element.hidden = !goal;
    const game = JSON.stringify([title, goal, assumptions]);
    if (game === this.game) return;
    this.game = game;
    this.page.textContent = say("Opening the guide…");
    this.fetch();
  }

  // Python has escaped all the text in it.
  show(markup) {
    if (markup !== this.shown || !this.page.firstElementChild) this.page.innerHTML = this.shown = markup;
  }
}
