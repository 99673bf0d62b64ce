// Shows a film, one frame at a time, and can run through it. It needs no kernel.
import { html, setText } from "./dom.js";
import { Film } from "./film.js";
import { LogPanel } from "./log.js";
import { Picture } from "./picture.js";
import { say } from "./words.js";

export class Player {
  film = new Film();
  index = -1;
  speed = 1;
  timer = null;

  // `onChange` is called after each move, start and stop, and `guard` wraps each redraw.
  constructor(onChange, guard) {
    this.onChange = onChange;
    this.guard = guard;
    this.picture = new Picture();
    this.log = new LogPanel();
    this.prompt = html("div", { class: "gl-prompt", role: "status", dir: "ltr" });
    this.notes = html("div", { class: "gl-notes", "aria-live": "polite" });
  }

  load(cut) {
    this.film = new Film();
    this.film.append(cut);
    this.log.forget();
    this.index = -1;
  }

  get frame() {
    return this.film.frames[this.index];
  }

  get running() {
    return this.timer !== null;
  }

  get atEnd() {
    return this.index === this.film.last;
  }

  show(wanted, animate = wanted === this.index + 1) {
    const { film } = this;
    const index = Math.max(0, Math.min(wanted, film.last));
    const frame = film.frames[index];
    const fresh = film.frames[index - 1]?.lines ?? Math.max(0, frame.lines - 1);
    if (index !== this.index) this.log.announce(film.lines.slice(fresh, frame.lines));
    this.index = index;
    this.guard(() => {
      const blank = film.isBlank(index);
      this.picture.element.classList.toggle("gl-pending", blank);
      if (!blank) this.picture.show(frame.size, film.spritesAt(index), animate, frame.viewports, frame.tabs);
      this.log.show(film.lines, fresh, frame.lines);
      setText(this.prompt, blank ? say("Drawing this step…") : frame.prompt);
      this.prompt.dataset.seat = frame.actor ?? "none";
      this.notes.replaceChildren(
        ...(frame.marks ?? []).map((mark) => html("b", {}, mark)),
        ...(frame.comments ?? []).map((comment) => html("p", { dir: "auto" }, comment)),
      );
      this.onChange();
    });
  }

  seek(index) {
    this.stop();
    this.show(index);
  }

  run(pause = this.film.pauseAt(this.index) / this.speed) {
    clearTimeout(this.timer);
    const advance = () => {
      this.show(this.index + 1);
      this.run();
    };
    this.timer = this.atEnd ? null : setTimeout(advance, pause);
    this.guard(this.onChange);
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }
}
