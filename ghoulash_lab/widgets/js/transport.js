// The controls of a replay: step, scrub, autoplay and jump between landmarks.
import { button, glyph, html, keyless, setText } from "./dom.js";
import { Review } from "./review.js";
import { say } from "./words.js";

const GLYPHS = {
  first: "M5 5h2.5v14H5zM19 5v14L9 12z",
  back: "M15.5 4l2 2-6 6 6 6-2 2-8-8z",
  play: "M7 4l13 8-13 8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  next: "M8.5 4l-2 2 6 6-6 6 2 2 8-8z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10-7z",
};
const SPEEDS = [1, 2, 4, 0.5];
// By a game's landmark: its name among the keys, and the face and label of each button.
const LANDMARKS = {
  battle: { name: say("battle"), earlier: [say("‹ Battle"), say("Previous battle")], later: [say("Battle ›"), say("Next battle")] },
  smash: { name: say("smash"), earlier: [say("‹ Smash"), say("Previous smash")], later: [say("Smash ›"), say("Next smash")] },
};

export class Transport {
  // Without spoilers, the track ends at the furthest step seen and marks nothing ahead.
  spoilers = true;
  furthest = 0;
  // Whether the arrows also stop at passes that show nothing, which may need correcting.
  everyStep = false;

  constructor(player) {
    this.player = player;
    this.review = new Review(player);
    const go = (index) => index !== null && player.seek(index);
    const jump = (direction) => go(this.nearest(direction));
    this.keys = {
      Home: () => go(0),
      End: () => go(this.end),
      ArrowLeft: () => go(this.neighbour(-1)),
      ArrowRight: () => go(this.neighbour(1)),
      ArrowUp: () => jump(-1),
      ArrowDown: () => jump(1),
      PageUp: () => go(this.review.next(-1)),
      PageDown: () => go(this.review.next(1)),
      " ": () => this.toggle(),
    };
    const control = (face, label, key, name) =>
      button(face, this.keys[key], { "aria-label": label, title: `${label} (${name})` });

    this.toggler = control(glyph(GLYPHS.play), say("Play"), " ", say("Space"));
    this.toggler.classList.add("gl-primary");
    this.earlier = button("", this.keys.ArrowUp);
    this.later = button("", this.keys.ArrowDown);
    this.pace = button("1×", () => this.changePace(), { title: say("Speed of autoplay") });
    this.slider = html("input", { type: "range", min: 0, "aria-label": say("Step") });
    this.slider.addEventListener("input", () => go(Number(this.slider.value)));
    this.ticks = html("div", { class: "gl-ticks", "aria-hidden": true });
    this.counter = html("span", { class: "gl-counter" });
    this.element = html(
      "div",
      { class: "gl-transport" },
      control(glyph(GLYPHS.first), say("First step"), "Home", say("Home")),
      control(glyph(GLYPHS.back), say("Previous step"), "ArrowLeft", "←"),
      this.toggler,
      control(glyph(GLYPHS.next), say("Next step"), "ArrowRight", "→"),
      control(glyph(GLYPHS.last), say("Last step"), "End", say("End")),
      html("div", { class: "gl-track" }, this.ticks, this.slider),
      this.counter,
      this.earlier,
      this.later,
      this.pace,
      this.review.element,
    );
    this.jumpBetween();
  }

  jumpBetween(landmark = "battle") {
    const { name, earlier, later } = LANDMARKS[landmark];
    Object.assign(this, { landmark, landmarkName: name });
    for (const [control, [face, label], key] of [[this.earlier, earlier, "↑"], [this.later, later, "↓"]]) {
      setText(control, face);
      control.setAttribute("aria-label", label);
      control.title = keyless(`${label} (${key})`);
    }
  }

  toggle() {
    const { player } = this;
    if (player.running) return player.seek(player.index);
    if (player.atEnd) player.show(player.film.find("begin", -1, 1) ?? 0);
    player.run(0);
  }

  changePace() {
    const { player } = this;
    player.speed = SPEEDS[(SPEEDS.indexOf(player.speed) + 1) % SPEEDS.length];
    this.pace.textContent = `${player.speed}×`;
  }

  get end() {
    return this.spoilers ? this.player.film.last : this.furthest;
  }

  neighbour(direction) {
    const { film, index } = this.player;
    let next = index + direction;
    while (!this.everyStep && film.frames[next]?.idle && next !== film.last) next += direction;
    return next;
  }

  nearest(direction) {
    const found = this.player.film.find(this.landmark, this.player.index, direction);
    return found > this.end ? null : found;
  }

  // Marks each landmark and comment along the track.
  load() {
    const { film, index: shown } = this.player;
    const frames = this.spoilers ? film.frames : film.frames.slice(0, shown + 1);
    const last = this.end;
    this.slider.max = last;
    // A value set earlier was cut down to the old maximum.
    this.slider.value = shown;
    const ticks = frames.flatMap(({ topics, comments, bookmarks }, index) => {
      const noted = comments ?? bookmarks;
      if (!noted && !topics.includes(this.landmark)) return [];
      const tick = html("i", { class: noted && "gl-commented" });
      tick.style.left = `${(100 * index) / Math.max(last, 1)}%`;
      return [tick];
    });
    this.ticks.replaceChildren(...ticks);
  }

  update() {
    const { film, index, running } = this.player;
    this.furthest = Math.min(Math.max(this.furthest, index), film.last);
    if (!this.spoilers) this.load();
    const [step, last] = [index, film.last].map((at) => film.frames[at].step);
    this.slider.value = index;
    this.slider.setAttribute("aria-valuetext", this.spoilers ? say("Step {step} of {last}", { step, last }) : say("Step {step}", { step }));
    setText(this.counter, this.spoilers ? `${step} / ${last}` : say("Step {step}", { step }));
    this.toggler.querySelector("path").setAttribute("d", running ? GLYPHS.pause : GLYPHS.play);
    this.toggler.setAttribute("aria-label", running ? say("Pause") : say("Play"));
    this.review.update(this.end);
    this.earlier.disabled = this.nearest(-1) === null;
    this.later.disabled = this.nearest(1) === null;
  }

  key(key) {
    this.keys[key]?.();
    return key in this.keys;
  }
}
