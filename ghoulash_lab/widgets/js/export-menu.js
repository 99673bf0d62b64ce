// Files for an audience, and the live overlay. Each holds only the view that the menu names.
import { button, html, setText } from "./dom.js";
import { Popover, choice, tickBox } from "./popover.js";
import { viewLabel } from "./view-menu.js";

const EXPORTS = [
  [".html", "Web page", "Works offline"],
  ["overlay", "OBS overlay", "A transparent page"],
  [".gif", "GIF", "Animated"],
  [".mp4", "Video", "MP4"],
  [".png", "Picture", "This step, as PNG"],
  [".svg", "Drawing", "This step, as SVG"],
  [".srt", "Subtitles", "SRT"],
  [".vtt", "Web subtitles", "WebVTT"],
  [".chapters.txt", "Chapters", "For YouTube"],
  [".txt", "Transcript", "One action a line"],
];
const LAYOUTS = { board: "Board only", meters: "Meters only", full: "Both" };

export class ExportMenu {
  constructor(ask, notify) {
    const bound = (label, placeholder) =>
      html("input", { class: "gl-field gl-time", type: "number", min: 0, "aria-label": label, placeholder });
    const bounds = [bound("From step", "start"), bound("To step", "end")];
    const upright = tickBox("Upright");
    const exporter = (kind) => () => {
      const steps = bounds.map(({ value }) => (value === "" ? null : Number(value)));
      this.menu.open(false);
      ask("export", { format: kind, steps: steps.some((step) => step !== null) && steps, upright: upright.input.checked });
    };
    const starter = ([layout, name]) => button(name, () => ask("on-air", { layout, upright: upright.input.checked }));
    // Masked, since this menu may well be on stream.
    this.address = html("input", { class: "gl-field gl-masked", readonly: "", "aria-label": "Overlay address" });
    const copy = () => {
      this.address.select();
      const copied = document.execCommand("copy");
      notify(copied ? "Copied. In OBS, add a Browser source and paste it as the URL." : "Press Ctrl+C to copy it.");
    };
    this.heading = html("b");
    this.airing = html("b");
    this.starters = html("div", { class: "gl-row" }, ...Object.entries(LAYOUTS).map(starter));
    const stop = button("Stop", () => ask("off-air"));
    this.live = html("div", { class: "gl-row" }, this.address, button("Copy address", copy, { class: "gl-button gl-primary" }), stop);
    this.menu = new Popover(
      "Export",
      "Export, or go on air",
      this.heading,
      html("div", { class: "gl-row" }, "Steps", bounds[0], "to", bounds[1], upright.element),
      html("div", { class: "gl-grid" }, ...EXPORTS.map(([kind, name, detail]) => choice(name, detail, exporter(kind)))),
      this.airing,
      this.starters,
      this.live,
    );
    for (const part of [this.airing, this.starters]) part.classList.add("gl-not-for-visitors");
    this.element = this.menu.element;
  }

  load({ mode, names, viewer, air = {} }) {
    this.names = names;
    this.offered = viewLabel(names, mode === "watch" ? viewer : "public");
    setText(this.heading, `Export: ${this.offered}`);
    this.onAir(air);
  }

  onAir({ url, view }) {
    const focused = this.menu.panel.matches(":focus-within");
    this.address.value = url ?? "";
    this.live.hidden = !url;
    this.starters.hidden = Boolean(url);
    this.menu.opener.classList.toggle("gl-on-air", Boolean(url));
    // The overlay keeps its view when the board turns to another.
    setText(this.menu.opener, url ? `On air${view === "public" ? "" : ", with secrets"}` : "Export");
    setText(this.airing, url ? `On air: ${viewLabel(this.names, view)}` : `Start a live overlay: ${this.offered}`);
    if (focused) this.menu.open(true);
  }
}
