// Files for an audience, and the live overlay. Each holds only the view that the menu names.
import { button, html, setText } from "./dom.js";
import { Popover, choice, tickBox } from "./popover.js";
import { viewLabel } from "./view-menu.js";
import { say } from "./words.js";

const EXPORTS = [
  [".html", say("Web page"), say("Works offline")],
  ["overlay", say("OBS overlay"), say("A transparent page")],
  [".gif", "GIF", say("Animated")],
  [".mp4", say("Video"), "MP4"],
  [".png", say("Picture"), say("This step, as PNG")],
  [".svg", say("Drawing"), say("This step, as SVG")],
  [".srt", say("Subtitles"), "SRT"],
  [".vtt", say("Web subtitles"), "WebVTT"],
  [".chapters.txt", say("Chapters"), say("For YouTube")],
  [".txt", say("Transcript"), say("One action a line")],
];
export const LAYOUTS = { board: say("Board only"), meters: say("Meters only"), full: say("Both"), graph: say("Graph") };

export class ExportMenu {
  constructor(ask, notify, popOut) {
    const bound = (label, placeholder) =>
      html("input", { class: "gl-field gl-time", type: "number", min: 0, "aria-label": label, placeholder });
    const bounds = [bound(say("From step"), say("start")), bound(say("To step"), say("end"))];
    const upright = tickBox(say("Upright"));
    const exporter = (kind) => () => {
      const steps = bounds.map(({ value }) => (value === "" ? null : Number(value)));
      this.menu.open(false);
      ask("export", { format: kind, steps: steps.some((step) => step !== null) && steps, upright: upright.input.checked });
    };
    const starter = ([layout, name]) => button(name, () => ask("on-air", { layout, upright: upright.input.checked }));
    // Masked, since this menu may well be on stream.
    this.address = html("input", { class: "gl-field gl-masked", readonly: "", "aria-label": say("Overlay address") });
    const copy = () => {
      this.address.select();
      const copied = document.execCommand("copy");
      notify(copied ? say("Copied. In OBS, add a Browser source and paste it as the URL.") : say("Copy the address from its box."));
    };
    this.heading = html("b");
    this.airing = html("b");
    this.starters = html("div", { class: "gl-row" }, ...Object.entries(LAYOUTS).map(starter));
    const stop = button(say("Stop"), () => ask("off-air"));
    this.live = html("div", { class: "gl-row" }, this.address, button(say("Copy address"), copy, { class: "gl-button gl-primary" }), stop);
    this.popOut = button(say("Pop out a window for OBS…"), popOut);
    this.menu = new Popover(
      say("Export"),
      say("Export, or go on air"),
      this.heading,
      html("div", { class: "gl-row" }, say("Steps"), bounds[0], say("to"), bounds[1], upright.element),
      html("div", { class: "gl-grid" }, ...EXPORTS.map(([kind, name, detail]) => choice(name, detail, exporter(kind)))),
      this.airing,
      this.starters,
      this.live,
      this.popOut,
    );
    for (const part of [this.airing, this.starters]) part.classList.add("gl-not-for-visitors");
    this.element = this.menu.element;
  }

  load({ mode, names, viewer, estimated, air = {} }) {
    this.starters.lastChild.hidden = !estimated;
    this.names = names;
    this.offered = viewLabel(names, mode === "watch" ? viewer : "public");
    setText(this.heading, say("Export: {view}", { view: this.offered }));
    this.onAir(air);
  }

  onAir({ url, view }) {
    const focused = this.menu.panel.matches(":focus-within");
    this.address.value = url ?? "";
    this.live.hidden = !url;
    this.starters.hidden = Boolean(url);
    this.menu.opener.classList.toggle("gl-on-air", Boolean(url));
    // The overlay keeps its view when the board turns to another.
    setText(this.menu.opener, url ? (view === "public" ? say("On air") : say("On air, with secrets")) : say("Export"));
    setText(this.airing, url ? say("On air: {view}", { view: viewLabel(this.names, view) }) : say("Start a live overlay: {view}", { view: this.offered }));
    if (focused) this.menu.open(true);
  }
}
