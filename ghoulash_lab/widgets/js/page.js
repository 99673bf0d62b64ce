// The exported page: the board's own player, with no kernel behind it.
import { button, html } from "./dom.js";
import { Moments } from "./page-moments.js";
import { Player } from "./player.js";
import { onKey, readProgramme, recall, remember } from "./programme.js";
import { Transport } from "./transport.js";
import { Upright } from "./upright.js";
import { say } from "./words.js";

class Page {
  constructor(programme) {
    this.programme = programme;
    this.player = new Player(
      () => this.update(),
      (redraw) => redraw(),
    );
    this.transport = new Transport(this.player);
    this.transport.jumpBetween(programme.landmark);
    this.build();
    const { index = programme.opening, furthest = 0, spoilers = programme.spoilers } = recall(programme);
    this.player.load(programme);
    Object.assign(this.transport, { furthest, spoilers });
    this.player.show(this.linked() ?? index);
    this.transport.load();
    onKey((key, event) => this.player.picture.viewports.key(event) || this.transport.key(key));
    addEventListener("hashchange", () => this.player.seek(this.linked() ?? this.player.index));
  }

  build() {
    const { player, programme } = this;
    this.root = html("main", { class: "gl-root gl-board gl-page", "data-mode": "watch" });
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const follow = () => this.dress(dark.matches ? "dark" : "light");
    if (programme.theme === "auto") {
      dark.addEventListener("change", follow);
      follow();
    } else this.dress(programme.theme);

    const players = programme.names.map((name, seat) => html("bdi", { "data-seat": seat }, name));
    this.veil = button(say("No spoilers"), () => this.toggleSpoilers(), {
      title: say("Hide how long the game is, and what lies ahead"),
    });
    const turn = () => this.dress(this.root.dataset.theme === "dark" ? "light" : "dark");
    this.moments = new Moments(programme.frames, (index) => player.seek(index));
    this.whatIf = html("span", { class: "gl-chip gl-what-if" }, programme.whatIf?.label ?? "");
    const stage = html("div", { class: "gl-stage" }, player.picture.element);
    this.root.append(
      html(
        "header",
        { class: "gl-toolbar" },
        html("h1", { class: "gl-title", dir: "auto" }, programme.title),
        html("span", { class: "gl-players" }, ...players),
        html("span", { class: "gl-chip" }, programme.view),
        this.whatIf,
        html("div", { class: "gl-commands" }, this.veil, button(say("Light / dark"), turn)),
      ),
      html("div", { class: "gl-cue" }, player.prompt),
      html(
        "div",
        { class: "gl-body" },
        html("div", { class: "gl-main" }, stage, this.transport.element),
        html("aside", {}, player.notes, this.moments.element, player.log.element),
      ),
      html(
        "footer",
        { class: "gl-footer" },
        html("details", { class: "gl-assumptions" }, html("summary", { "data-more": say("Show all") }, programme.assumptions)),
        html("span", { class: "gl-keys" }, say("Keys: ← → step, ↑ ↓ {landmark}, Space to play.", { landmark: this.transport.landmarkName })),
      ),
    );
    document.body.append(this.root);
    new Upright(player.picture, this.root);
  }

  dress(theme) {
    this.root.dataset.theme = theme;
  }

  // The frame that an address such as game.html#120 points to.
  linked() {
    const step = location.hash.match(/^#(\d+)$/)?.[1];
    return step === undefined ? null : Number(step) - this.programme.frames[0].step;
  }

  toggleSpoilers() {
    const { transport } = this;
    transport.spoilers = !transport.spoilers;
    transport.furthest = this.player.index;
    transport.load();
    this.update();
  }

  update() {
    const { player, transport } = this;
    transport.update();
    this.moments.update(player.index, transport.spoilers);
    this.veil.setAttribute("aria-pressed", !transport.spoilers);
    this.whatIf.hidden = player.frame.step < (this.programme.whatIf?.from ?? Infinity);
    this.root.dataset.step = player.frame.step;
    const { furthest, spoilers } = transport;
    remember(this.programme, { index: player.index, furthest, spoilers });
  }
}

readProgramme().then((programme) => new Page(programme));
