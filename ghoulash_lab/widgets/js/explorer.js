// The explorer widget: controls beside a picture that Python redraws. It knows no game.
import { Controls } from "./controls.js";
import { button, html, setText } from "./dom.js";
import { Tables, Tip } from "./figures.js";
import { Lesson } from "./lesson.js";
import { Offers } from "./offers.js";
import { Outbox } from "./outbox.js";
import { Picture } from "./picture.js";
import { Shell } from "./shell.js";
import { say } from "./words.js";

const WAITING = say("Still waiting for an answer. If none comes, start this page again.");
// A screen reader hears the finding once a slider has come to rest.
const REST = 500;
// In a widget narrower than this, the wide charts' lettering would be under 10 px.
const NARROW = 572;

class Explorer {
  narrow = false;

  constructor(model, host) {
    const opening = model.get("_opening");
    this.shell = new Shell(host, "gl-explorer", model.get("_theme"));
    const send = (request) => model.send({ ...request, narrow: this.narrow });
    this.greet = () => send({ type: "hello" });
    this.outbox = new Outbox(send, () => this.shell.notify(WAITING));
    this.picture = new Picture();
    this.tables = new Tables();
    this.controls = new Controls(opening.controls, (name, value) =>
      this.ask({ type: "set", values: { [name]: value } }),
    );
    const take = (index) => this.ask({ type: "take", action: this.offers.offers[index].action });
    this.offers = new Offers(take, true);
    this.build(opening);
    if (opening.lesson) this.lesson = new Lesson(this, () => this.ask({ type: "bring back" }));
    this.shell.onKey((key) => this.key(key));
    this.draw(opening);
    this.ruler = new ResizeObserver(() => this.measure());
    if (opening.folds) this.ruler.observe(this.shell.root);
  }

  // Every request says which form this view wants. A hidden view keeps to the last.
  measure() {
    const width = this.shell.root.offsetWidth;
    if (!width) return;
    const before = this.narrow;
    this.narrow = width < NARROW;
    if (this.narrow !== before) this.greet();
  }

  build({ title, help, resettable, docked }) {
    const { picture, shell } = this;
    shell.root.classList.toggle("gl-docked", docked);
    picture.element.append(this.offers.layer);
    picture.element.setAttribute("aria-label", say("Charts"));
    this.reset = button(say("Reset"), () => this.ask({ type: "reset" }));
    this.reset.hidden = !resettable;
    const toggle = () => {
      numbers.setAttribute("aria-expanded", this.tables.toggle());
      // Under a tall column of charts, they would open out of sight.
      if (this.narrow) this.tables.element.scrollIntoView({ block: "nearest" });
    };
    const numbers = button(say("Tables"), toggle, { "aria-expanded": "false" });
    const commands = html("div", { class: "gl-commands" }, this.offers.buttons, numbers, this.reset);
    const stage = html("div", { class: "gl-stage" }, picture.element);
    this.tip = new Tip(stage);
    this.prompt = html("p", { class: "gl-prompt" });
    this.spoken = html("p", { class: "gl-spoken", "aria-live": "polite" });
    this.assumptions = html("span");
    shell.root.setAttribute("aria-label", title);
    shell.root.append(
      html("div", { class: "gl-toolbar" }, html("p", { class: "gl-title" }, title), commands),
      html("div", { class: "gl-cue" }, this.prompt, shell.notice),
      html("div", { class: "gl-bench" }, this.controls.element, stage),
      this.tables.element,
      html("div", { class: "gl-footer" }, this.assumptions, html("span", { class: "gl-key-help" }, help)),
      this.spoken,
    );
  }

  ask(request) {
    this.shell.notify();
    this.outbox.post(request);
    this.watch();
  }

  watch() {
    this.shell.root.dataset.busy = Boolean(this.outbox.out);
  }

  hear(message) {
    if (message.type === "notice") return this.shell.notify(message.text, message.error);
    if (this.shell.noticeText.textContent === WAITING) this.shell.notify();
    this.outbox.answered(message.answers);
    this.shell.keepingFocus(() => this.draw(message));
    this.watch();
  }

  // The pictures of a film come first, and the finding waits for the last. A new frame cuts in.
  project(frame, film) {
    clearTimeout(this.projector);
    const [listed, pause] = film[0] ?? [frame.sprites];
    const sprites = listed.map(([key, art, layer, x, y, label, entrance, route]) => {
      return { key, art, layer, x, y, label, entrance, route };
    });
    this.picture.show(frame.size, sprites, Boolean(this.offered));
    this.tip.refresh();
    if (film.length) this.projector = setTimeout(() => this.project(frame, film.slice(1)), pause);
    else this.announce(frame);
  }

  draw(frame) {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.shell.root.classList.toggle("gl-narrow", Boolean(frame.narrow));
    this.project(frame, (!calm && frame.film) || []);
    this.lesson?.show(frame);
    this.controls.show(frame.values, frame.disabled, (name) => this.outbox.holds(name));
    this.showOffers(frame);
    this.tables.show(frame.tables);
    this.reset.disabled = !frame.changed;
    setText(this.assumptions, frame.assumptions);
  }

  announce(frame) {
    if (this.prompt.textContent && this.prompt.textContent !== frame.prompt) {
      clearTimeout(this.speaker);
      this.speaker = setTimeout(() => setText(this.spoken, frame.prompt), REST);
    }
    setText(this.prompt, frame.prompt);
  }

  // Offers are rebuilt only if they differ, and the keyboard then stays where it was.
  showOffers({ offers, focus }) {
    const offered = JSON.stringify(offers);
    if (offered === this.offered) return;
    this.offered = offered;
    const place = String(this.offers.focused()?.offer.centre);
    const label = this.offers.buttons.querySelector(":focus")?.textContent;
    this.offers.show(offers, focus);
    const area = this.offers.areas.find(({ offer }) => String(offer.centre) === place);
    const pressed = [...this.offers.buttons.children].find((each) => each.textContent === label);
    (area?.element ?? pressed)?.focus({ preventScroll: true });
  }

  key(key) {
    const active = this.shell.root.getRootNode().activeElement;
    if (key === "Escape") this.tip.at();
    // A slider and the tables keep the keys that move them.
    const own = active.matches("input, .gl-tables") && (key.length > 1 || key === " ");
    return !own && this.offers.key(key);
  }

  close() {
    this.outbox.close();
    clearTimeout(this.speaker);
    clearTimeout(this.projector);
    this.ruler.disconnect();
    this.shell.close();
  }
}

export default {
  render({ model, el }) {
    const explorer = new Explorer(model, el);
    const listener = (message) => explorer.hear(message);
    model.on("msg:custom", listener);
    explorer.greet();
    return () => {
      model.off("msg:custom", listener);
      explorer.close();
    };
  },
};
