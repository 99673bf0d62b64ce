// The board widget: joins the player and its controls to the kernel. It knows no game.
import { Coach } from "./coach.js";
import { Curtain } from "./curtain.js";
import { button, html, once, setText } from "./dom.js";
import { Explainer } from "./explainer.js";
import { HowToPlay } from "./how-to-play.js";
import { Link } from "./link.js";
import { LiveGraph } from "./live-graph.js";
import { Offers } from "./offers.js";
import { Player } from "./player.js";
import { Shell } from "./shell.js";
import { Studio } from "./studio.js";
import { Toolbar } from "./toolbar.js";
import { Transport } from "./transport.js";
import { Upright } from "./upright.js";
import { say } from "./words.js";

const PATIENCE = 2500;
// A kernel that cannot draw the board is asked this often, and then once at each click.
const MOST_TRIES = 3;
const CUE_HEIGHT = 48;
const WAITING = say("Waiting for the kernel. If it has stopped, run this cell again.");
const WORKING = say("Still working…");

class Board {
  // The latest that Python said, and the tick whose offers are on show.
  state = {};
  offered = null;
  // Whether the kernel has let a request go unanswered for too long.
  silent = false;
  tries = 0;

  constructor(model, host) {
    this.link = new Link(model);
    this.shell = new Shell(host, "gl-board", model.get("_theme"));
    this.player = new Player(
      () => this.update(),
      (redraw) => this.shell.keepingFocus(redraw),
    );
    this.transport = new Transport(this.player);
    this.liveGraph = new LiveGraph();
    this.toolbar = new Toolbar((type, details) => this.ask(type, details), this.shell.root);
    this.offers = new Offers((offer) => this.ask("take", { offer }));
    this.curtain = new Curtain(this, () => this.ask("lift"));
    this.build();
    this.studio = new Studio(this);
    this.upright = new Upright(this.player.picture, this.shell.root);
    this.offers.guard(this.shell.root);
    this.upright.onRefit = () => this.shell.keepingFocus(() => this.placeButtons());
    for (const handy of [this.toolbar.undo, this.studio.toggle]) handy.classList.add("gl-handy");
    this.explainer = new Explainer(this);
    this.toolbar.hint.before(this.explainer.button);
    this.coach = new Coach(this, model.get("_coached"));
    this.toolbar.element.after(this.coach.element);
    this.shell.onKey((key, event) => this.player.picture.viewports.key(event) || this.key(key));
    const opening = model.get("_opening");
    this.hear({ ...opening, spoilers: opening.spoilers && !model.get("_guarded") });
    // Exports take the theme that is on screen.
    this.shell.onTheme = () => this.link.tell({ type: "theme", theme: this.shell.root.dataset.theme });
    this.shell.onTheme();
  }

  build() {
    const { curtain, player, shell } = this;
    player.picture.element.append(this.offers.layer);
    this.skip = button(say("Skip ahead"), () => player.seek(player.film.last));
    this.assumptions = html("summary", { title: say("Show all of it, or fold it away"), "data-more": say("Show all") });
    this.rules = html("ul");
    this.houseRules = html("details", { class: "gl-rules", open: true }, html("summary", {}, say("House rules")), this.rules);
    this.howToPlay = new HowToPlay(() => this.post({ type: "guide" }));
    this.help = html("span", { class: "gl-keys" });
    const main = html("div", { class: "gl-main" }, curtain.stage, this.liveGraph.element, this.transport.element);
    shell.root.append(
      this.toolbar.element,
      html("div", { class: "gl-cue" }, curtain.done, player.prompt, this.offers.buttons, this.skip),
      html("div", { class: "gl-body" }, main, html("aside", {}, player.notes, player.log.element, shell.notice)),
      this.houseRules,
      html("div", { class: "gl-footer" }, this.howToPlay.element, html("details", { class: "gl-assumptions" }, this.assumptions), this.help),
    );
  }

  ask(type, details = {}) {
    // News that must not be missed outlasts the next keystroke.
    if (this.shell.noticeText.textContent !== this.lasting) this.shell.notify();
    this.studio.drafts.flush();
    this.post({ type, tick: this.state.tick, step: this.player.frame.step, ...details });
    this.prompted = true;
    this.tries = 0;
    this.awaitsFile ||= type === "save" || type === "export";
  }

  // A visitor has no kernel or cell to see to.
  get waiting() {
    return this.state.visitor ? WORKING : WAITING;
  }

  // Sends a request whose answer someone is waiting for, and returns its number.
  post(request) {
    this.worry ??= setTimeout(() => {
      this.silent = true;
      this.shell.notify(this.waiting);
      this.studio.showKept();
    }, PATIENCE);
    if (this.silent) this.shell.notify(this.waiting);
    return this.link.post(request);
  }

  // Asks for everything again. Whatever else shows the same loss meanwhile is mended by that too.
  catchUp() {
    if (this.greeting > this.link.answered || this.tries++ >= MOST_TRIES) return;
    this.greeting = this.link.post({ type: "hello" });
  }

  receive(receipt, missed) {
    const number = this.link.receive(receipt);
    if (number) this.studio.drafts.confirm(number, receipt.taken);
    if (missed || receipt.tick !== this.state.tick || (!this.state.tick && number > this.greeting)) this.catchUp();
    this.studio.showKept();
  }

  hear(message) {
    const missed = this.link.missed(message);
    if (missed && message.type !== "receipt" && !message.fresh) this.catchUp();
    if (message.type === "window") return this.studio.popOut.hear(message);
    if (message.type === "pictures") return this.fill(message);
    if (message.type === "explain") return this.explainer.show(message);
    if (message.type === "coach") return this.coach.show(message);
    clearTimeout(this.worry);
    this.worry = null;
    this.silent = false;
    if (this.shell.noticeText.textContent === this.waiting) this.shell.notify();
    if (message.type === "receipt") return this.receive(message, missed);
    this.studio.hear(message);
    if (message.type === "notice") {
      if (!message.error) this.toolbar.closeForm();
      this.shell.notify(message.text, message.error, ...this.playIt(message.offer));
      this.offers.point(message.offer);
      this.lasting = message.lasting && message.text;
      this.advice = Number.isInteger(message.offer) && message.text;
    } else if (message.type === "download") {
      this.download(message);
    } else if (message.type === "guide") {
      this.howToPlay.show(message.html);
    } else if (message.type === "seek") {
      this.player.seek(message.step);
    } else if (message.fresh) {
      this.dropAdvice();
      this.shell.keepingFocus(() => this.load(message));
    } else if (message.tick === this.state.tick + 1) {
      this.dropAdvice();
      this.append(message);
    }
    this.prompted = false;
  }

  // A move made from Python, or in another view, leaves a hint behind.
  dropAdvice() {
    if (this.shell.noticeText.textContent === this.advice) this.shell.notify();
  }

  // Every view of the board hears of the file. Only the one that asked takes it.
  download({ name, content }) {
    if (this.awaitsFile) html("a", { download: name, href: `data:application/octet-stream;base64,${content}` }).click();
    this.awaitsFile = false;
    this.toolbar.closeForm();
    this.shell.notify();
  }

  // The button of a notice that points at an offer. It is good only for the picture on show now.
  playIt(offer) {
    if (!Number.isInteger(offer)) return [];
    const { tick } = this.state;
    return [button(say("Play it"), once(() => this.ask("take", { offer, tick })), { class: "gl-button gl-primary" })];
  }

  // The keys that do something now.
  keysInWords() {
    const { hint, undo } = this.toolbar;
    const commands = [[hint, say("H hint")], [undo, say("U undo")]].filter(([each]) => !each.hidden && !each.disabled);
    const keys = [...this.offers.keysInWords(), ...commands.map(([, words]) => words)];
    return keys.length ? say("Keys: {keys}", { keys: keys.join(" · ") }) : "";
  }

  load({ art, sprites, frames, lines, ...state }) {
    const { player } = this;
    // The same replay again, perhaps in another view: stay where the viewer has got to.
    const staying = state.mode === "watch" && this.state.mode === "watch" && this.moved && !state.jump;
    const index = staying ? player.index : (state.step ?? 0);
    const running = staying && player.running;
    this.state = state;
    this.liveGraph.hear(state);
    this.tries = 0;
    this.moved = staying;
    this.offered = undefined;
    this.curtain.load(state);
    player.stop();
    player.load({ art, sprites, frames, lines });
    this.shell.root.classList.toggle("gl-visitor", Boolean(state.visitor));
    this.toolbar.load(state);
    this.transport.jumpBetween(state.landmark);
    this.studio.load(state, staying);
    this.transport.load();
    this.transport.element.hidden = state.mode !== "watch";
    this.shell.root.setAttribute("aria-label", say("{game} board", { game: state.title }));
    setText(this.assumptions, state.assumptions);
    this.rules.replaceChildren(...state.rules.map((rule) => html("li", {}, rule)));
    this.howToPlay.load(state);
    this.houseRules.hidden = !state.rules.length;
    this.reported = index;
    player.show(index, state.mode === "play" && this.prompted);
    if (running) player.run();
    if (state.tick) this.askForPictures();
  }

  askForPictures() {
    this.awaited = this.player.film.nearestBlank(this.player.index);
    if (this.awaited === null) return;
    this.link.tell({ type: "pictures", tick: this.state.tick, step: this.awaited });
  }

  fill({ tick, ...cut }) {
    const { film, index } = this.player;
    if (tick !== this.state.tick || !film.isBlank(cut.frames[0].step)) return;
    const waiting = film.isBlank(index);
    film.fill(cut);
    if (waiting) this.player.show(index);
    if (!film.isBlank(this.awaited)) this.askForPictures();
  }

  append({ art, sprites, frames, lines, ...state }) {
    const { player } = this;
    player.film.append({ art, sprites, frames, lines });
    Object.assign(this.state, state);
    this.liveGraph.hear(state);
    // The answer to a click shows at once. What the bots then do is paced for the eye.
    if (this.prompted || this.offers.offers.length) player.seek(player.film.last);
    else if (!player.running) player.run();
  }

  update() {
    const { player, state } = this;
    const playing = state.mode === "play";
    const ready = playing && player.atEnd && !this.curtain.covering;
    const tick = ready ? state.tick : null;
    const offering = tick !== this.offered;
    if (offering) {
      player.picture.viewports.offer(this.offers, ready ? state.offers : [], ready && state.focus);
      this.shell.root.dataset.tick = state.tick;
    }
    this.offered = tick;
    this.skip.hidden = !playing || player.atEnd;
    this.curtain.update(ready);
    this.explainer.update();
    this.coach.update(ready);
    this.liveGraph.update(state, player.frame.step);
    if (offering) this.placeButtons();
    this.toolbar.update(state, player.frame, this.offers.offers.length > 0 && !state.curtain);
    if (playing) setText(this.help, this.keysInWords());
    this.shell.root.dataset.mode = state.table ? "entry" : state.mode;
    this.shell.root.dataset.step = player.frame.step;
    if (!playing) {
      this.transport.update();
      this.report();
    }
    this.studio.update();
  }

  placeButtons() {
    const { curtain, offers: { buttons } } = this;
    // What is on offer behind a curtain needs no look at a hand, so it stands on the curtain.
    if (this.state.curtain) return curtain.lift.after(buttons);
    this.player.prompt.after(buttons);
    // Above the picture, a second row of buttons would push it down.
    if (buttons.firstChild && !this.upright.on && buttons.parentNode.offsetHeight > CUE_HEIGHT) curtain.stage.after(buttons);
  }

  // Tells Python which step is on show, often enough for a live overlay to follow.
  report() {
    const step = this.player.index;
    if (step === this.reported) return;
    this.reported = step;
    this.moved = true;
    this.reporter ??= setTimeout(() => {
      this.reporter = null;
      this.link.tell({ type: "at", step: this.reported });
    }, 150);
  }

  key(key) {
    if (this.explainer.key(key) || this.studio.key(key)) return true;
    if (this.state.mode === "watch") return this.transport.key(key);
    const confirming = key === "Enter" || key === " ";
    if (key.toLowerCase() === "u") this.toolbar.undo.click();
    else if (key.toLowerCase() === "h") this.toolbar.hint.click();
    else if (confirming && !this.skip.hidden) this.skip.click();
    else return (confirming && this.curtain.focus()) || this.offers.key(key);
    return true;
  }

  close() {
    this.studio.close();
    this.upright.watcher.disconnect();
    this.transport.review.graph.watcher.disconnect();
    this.liveGraph.graph.watcher.disconnect();
    this.player.stop();
    this.link.close();
    clearTimeout(this.worry);
    clearTimeout(this.reporter);
    this.shell.close();
  }
}

export default {
  render({ model, el }) {
    const board = new Board(model, el);
    const listener = (message) => board.hear(message);
    model.on("msg:custom", listener);
    board.catchUp();
    return () => {
      model.off("msg:custom", listener);
      board.close();
    };
  },
};
