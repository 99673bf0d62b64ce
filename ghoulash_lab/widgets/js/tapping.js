// Ties steps to a video: a clock runs beside it, and each tap moves on a step and notes the time.
import { button, html, keyless, setText } from "./dom.js";
import { form } from "./popover.js";
import { say } from "./words.js";

export function asClock(seconds) {
  const tenths = Math.round(seconds * 10);
  const [hours, minutes] = [Math.floor(tenths / 36000), Math.floor(tenths / 600) % 60];
  const rest = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

function asSeconds(text) {
  const readable = /^\d+(:[0-5]\d){0,2}([.,]\d+)?$/.test(text.trim());
  return readable ? text.replace(",", ".").split(":").reduce((sum, part) => 60 * sum + Number(part), 0) : null;
}

export class Tapping {
  timer = null;

  constructor(player, { tie, complain, changed }) {
    Object.assign(this, { player, tie, complain, changed });
    this.clock = html("input", { class: "gl-field gl-time", "aria-label": say("The video is at"), value: "0:00.0" });
    this.starter = html("button", { class: "gl-button" });
    this.tapper = button(keyless(say("Tap (T)")), () => this.tap(), { class: "gl-button gl-primary" });
    this.advice = html("span", { class: "gl-small" });
    const done = button(say("Done"), () => this.open(false));
    const parts = [this.advice, this.clock, this.starter, this.tapper, done];
    this.element = form(() => this.run(!this.timer), { class: "gl-tools", hidden: true }, ...parts);
  }

  get isOpen() {
    return !this.element.hidden;
  }

  open(open, seconds) {
    if (seconds !== undefined) this.clock.value = asClock(seconds);
    this.element.hidden = !open;
    this.run(false);
  }

  get now() {
    return (performance.now() - this.zero) / 1000;
  }

  run(running) {
    const from = asSeconds(this.clock.value);
    if (running && from === null) return this.complain(say("Write the video’s time as 12:05, or in seconds."));
    if (this.timer) this.clock.value = asClock(this.now);
    clearInterval(this.timer);
    this.zero = performance.now() - 1000 * from;
    this.timer = running ? setInterval(() => (this.clock.value = asClock(this.now)), 100) : null;
    this.clock.readOnly = running;
    this.tapper.disabled = !running;
    setText(this.starter, running ? say("Pause") : say("Start the clock"));
    setText(this.advice, running ? say("Tap as the next move is made") : say("Start it with your video, at"));
    this.changed();
  }

  tap() {
    const { player } = this;
    if (!this.timer || player.atEnd) return;
    const time = this.now;
    player.seek(player.index + 1);
    this.tie(time);
  }
}
