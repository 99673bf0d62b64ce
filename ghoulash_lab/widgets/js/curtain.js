// The hand-over at a shared screen. Nothing that a player did in private may show to the next.
import { button, html, once, setText } from "./dom.js";
import { say } from "./words.js";

const MAY_REPEAT = /^(Arrow|Page|Tab$|[-+=_]$)/;

export class Curtain {
  // The board's latest state.
  state = {};
  // Whether the pointer may be resting on a secret.
  telling = false;

  constructor({ shell, player, offers }, lift) {
    Object.assign(this, { shell, player, offers });
    this.words = html("p", { dir: "ltr" });
    this.lift = button("", once(lift), { class: "gl-button gl-primary" });
    this.element = html("div", { class: "gl-curtain" }, html("div", {}, this.words, this.lift));

    // A page cannot move the pointer off the secret. So the picture stays covered until the player
    // has taken the pointer to this button, which is off the picture and always in the same place.
    // A key press has no count of clicks, and would leave the pointer where it is.
    this.done = button(say("Done"), ({ detail }) => detail === 1 && this.uncover(), { class: "gl-button gl-primary gl-done" });
    this.request = html("p", { dir: "ltr", role: "alert" });
    const reason = html("span", {}, say("The pointer is hidden here, as it would give your choice away."));
    this.blind = html("div", { class: "gl-blind" }, this.request, reason);
    this.done.hidden = this.blind.hidden = true;

    this.stage = html("div", { class: "gl-stage" }, player.picture.element, this.element, this.blind);
    for (const type of ["pointermove", "pointerdown"]) this.stage.addEventListener(type, (event) => this.follow(event));
    shell.root.addEventListener("keydown", (event) => this.dropRepeat(event), true);
  }

  get covering() {
    return !this.blind.hidden;
  }

  // A click on something that all will see takes the pointer off the secret.
  follow({ type, pointerType }) {
    if (pointerType === "touch") return;
    if (this.state.secret) this.telling = true;
    else if (type === "pointerdown") this.telling = false;
  }

  // A key that is held down would go on to choose for the next player, or to show their hand.
  dropRepeat(event) {
    if (this.state.mode !== "play" || !event.repeat || MAY_REPEAT.test(event.key) || event.target.matches("input, textarea")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Called with each fresh state, before it is drawn.
  load(state) {
    const { shared, viewer, names } = this.state;
    this.state = state;
    if (viewer === state.viewer) return;
    const leaving = shared && Number.isInteger(viewer);
    this.done.hidden = this.blind.hidden = !(leaving && this.telling && this.stage.matches(":hover"));
    this.telling = false;
    if (!leaving) return;
    setText(this.request, say("{who}, click Done, above, before the others look.", { who: names[viewer] }));
    this.offers.forget();
    this.player.picture.forget();
    const { root } = this.shell;
    // A move made from Python must not take the focus or the page away from its cell.
    if (!root.matches(":hover, :focus-within")) return;
    root.focus({ preventScroll: true });
    root.scrollIntoView({ block: "start", behavior: "instant" });
  }

  uncover() {
    this.shell.keepingFocus(() => {
      this.done.hidden = this.blind.hidden = true;
      this.player.onChange();
    });
  }

  update(ready) {
    const who = this.state.curtain;
    this.element.hidden = !(ready && who);
    setText(this.words, say("Pass the screen to {who}.", { who }));
    setText(this.lift, say("Show {who}’s view", { who }));
  }

  // Enter only goes to the button, so that one press too many opens nothing.
  focus() {
    if (!this.element.hidden) this.lift.focus();
    return !this.element.hidden;
  }
}
