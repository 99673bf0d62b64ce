// The coach of a guided game: what it says, and a pulse on what it points at. Python chooses both.
import { button, html, once, setText } from "./dom.js";
import { glides } from "./viewports.js";
import { say } from "./words.js";

export class Coach {
  constructor(board, isOn) {
    this.board = board;
    this.topic = html("b");
    this.text = html("span");
    this.task = html("strong");
    this.deed = button(say("Do it for me"), once(() => board.ask("take", { offer: this.advice.offer, tick: this.advice.tick })));
    const dismiss = () => {
      board.link.tell({ type: "coach", dismissed: true });
      this.show({});
    };
    const words = html("p", { role: "status" }, this.topic, " ", this.text, " ", this.task);
    const buttons = html("div", {}, this.deed, button("×", dismiss, { "aria-label": say("Play on without the coach"), title: say("Play on without the coach") }));
    this.element = html("section", { class: "gl-coach", "aria-label": say("Coach"), hidden: !isOn }, words, buttons);
    this.deed.hidden = true;
  }

  // `ready` once the bot's moves have all been shown.
  update(ready) {
    const { link, state } = this.board;
    const tick = ready || state.mode === "watch" ? state.tick : null;
    if (this.element.hidden || tick === this.tick) return;
    this.tick = tick;
    this.point();
    this.element.classList.add("gl-stale");
    this.deed.disabled = true;
    if (tick) link.tell({ type: "coach", tick });
  }

  // With no text, the coach has gone.
  show(advice) {
    if (advice.text && advice.tick !== this.tick) return;
    this.advice = advice;
    this.board.shell.keepingFocus(() => {
      this.element.hidden = !advice.text;
      this.deed.hidden = !Number.isInteger(advice.offer);
    });
    this.deed.disabled = false;
    this.element.classList.remove("gl-stale");
    this.element.dataset.tick = advice.tick;
    for (const part of ["topic", "text", "task"]) setText(this[part], advice[part] ?? "");
    this.point(advice.offer);
  }

  point(index) {
    const { areas, offers, buttons } = this.board.offers;
    this.pointed?.classList.remove("gl-coached");
    const pressed = [...buttons.children].find((each) => each.textContent === offers[index]?.label);
    const area = areas.find((each) => each.index === index);
    // On a phone it may be off the map's edge, or further along a row.
    if (area) this.board.upright.homeAt(area.offer.centre)?.reveal(area.offer.centre, 0.42, glides());
    this.pointed = area?.element ?? pressed;
    this.pointed?.classList.add("gl-coached");
    this.board.offers.reveal(index);
  }
}
