// Asks Python what a thing on the board is, and shows the answer beside it. Asking never plays.
import { button, html, isTouch } from "./dom.js";
import { say } from "./words.js";

// Milliseconds for which a finger rests on a thing to ask about it, and pixels that it may stray.
const HOLD = 500;
const STRAY = 8;
const [TOKENS, PANELS] = [5, 7];
// A plain tap does not ask about the floor, where it may be a slip.
const isFloor = ({ sprite }) => sprite.layer < TOKENS && !sprite.label;
const DRAWN = ".gl-picture, .gl-pane";
const isDrawn = (element) => element.closest(DRAWN) && !element.closest(".gl-lens, .gl-sketch");
const AROUND = [[0, 0], [-5, 0], [5, 0], [0, -5], [0, 5]];
const ONWARD = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
// What is not in the picture, and the key by which Python knows it.
const BESIDE = { ".gl-prompt, .gl-choices": "prompt", ".gl-notice": "hint", ".gl-graph, .gl-standings, .gl-ledger, .gl-caption, .gl-notes b": "graph", ".gl-assumptions": "assumptions" };

export class Explainer {
  // While this is on, every tap asks.
  asking = false;

  constructor(board) {
    this.board = board;
    this.root = board.shell.root;
    this.button = button(say("What’s this?"), () => (this.asking ? this.close() : this.begin()), {
      class: "gl-button gl-asker",
      title: say("Ask about any card, icon or figure (?)"),
      "aria-pressed": "false",
    });
    this.words = html("div", { role: "status" });
    this.more = html("p", { class: "gl-more" });
    this.element = html("div", { class: "gl-answer", hidden: true }, button("×", () => this.close(), { "aria-label": say("Dismiss") }), this.words, this.more);
    this.root.append(this.element);
    const hear = (type, handle) => this.root.addEventListener(type, handle, true);
    hear("click", (event) => this.click(event));
    hear("pointerdown", (event) => this.press(event));
    hear("pointermove", ({ x, y }) => this.pressed && Math.hypot(x - this.pressed.x, y - this.pressed.y) > STRAY && this.stray());
    for (const end of ["pointerup", "pointercancel"]) hear(end, () => clearTimeout(this.timer));
    hear("contextmenu", (event) => {
      if (!isDrawn(event.target)) return;
      event.preventDefault();
      if (!this.held) this.hold(event);
    });
  }

  get nodes() {
    return this.board.player.picture.nodes;
  }

  press(event) {
    clearTimeout(this.timer);
    this.held = false;
    this.strayed = !event.isPrimary;
    this.pressed = event;
    if (event.pointerType !== "mouse" && event.isPrimary && isDrawn(event.target)) this.timer = setTimeout(() => this.hold(event), HOLD);
  }

  stray() {
    clearTimeout(this.timer);
    this.strayed = true;
  }

  hold(point) {
    clearTimeout(this.timer);
    this.held = true;
    this.ask(this.keysAt(point), point);
  }

  click(event) {
    const { target, detail } = event;
    const [held, strayed] = [this.held && detail, this.strayed && detail];
    this.held = this.strayed = this.pressed = false;
    if (this.element.contains(target) || this.button.contains(target)) return;
    const drawn = isDrawn(target);
    const beside = Object.entries(BESIDE).find(([where]) => target.closest(where))?.[1];
    if (held || (this.asking && (drawn || beside))) {
      event.preventDefault();
      event.stopPropagation();
      if (!held && !strayed) this.ask(beside ? [beside] : this.keysAt(event), event);
      return;
    }
    this.close();
    if (strayed || detail > 1 || target.closest(".gl-offer, button")) return;
    if (drawn) this.ask(this.keysAt(event).filter((key) => !isFloor(this.nodes.get(key))), event);
    else if (target.closest(".gl-prompt, .gl-standings, .gl-ledger, .gl-notes b") || target.closest(".gl-assumptions:not([open])") || target.textContent === this.board.advice) this.ask([beside], event);
  }

  // The sprites at a point, from the top down. What is a hair away comes before the floor.
  keysAt({ x, y }) {
    const found = AROUND.flatMap(([dx, dy]) => this.root.getRootNode().elementsFromPoint(x + dx, y + dy));
    const keys = [...new Set(found.map((each) => each.closest("[data-key]")?.dataset.key))].filter((key) => this.nodes.has(key));
    // A read-out is mostly the gaps between its words.
    for (const [key, { sprite, outer }] of this.nodes) {
      if (sprite.layer !== PANELS || keys.includes(key) || !found.includes(outer.closest(DRAWN))) continue;
      const { left, top, right, bottom } = outer.getBoundingClientRect();
      if (left < x && x < right && top < y && y < bottom) keys.push(key);
    }
    return keys.sort((one, other) => isFloor(this.nodes.get(one)) - isFloor(this.nodes.get(other)));
  }

  ask(keys, { x, y }) {
    if (!keys.length) return;
    const { link, player, state } = this.board;
    const corner = this.root.getBoundingClientRect();
    this.at = { x: x - corner.x, y: y - corner.y };
    const offer = this.root.getRootNode().elementsFromPoint(x, y).find((each) => each.matches(".gl-offer"));
    this.shortcut = offer?.getAttribute("aria-keyshortcuts");
    // Every view of the board hears the answer. Only the one that asked shows it.
    this.question = Math.random().toString(36);
    link.tell({ type: "explain", question: this.question, keys, step: player.frame.step, viewer: state.viewer });
  }

  begin() {
    this.turn(true);
    this.element.classList.add("gl-inviting");
    this.words.replaceChildren(html("p", {}, say("Choose any card, icon or figure to learn what it is. Nothing is played.")));
    this.more.textContent = isTouch() ? say("You can also hold a finger on it, at any time.") : say("The arrow keys go through them all. A right click asks at any time.");
    const [corner, own] = [this.root, this.button].map((each) => each.getBoundingClientRect());
    this.at = { x: own.x - corner.x, y: Math.max(0, own.y - corner.y) + own.height / 2 };
    this.place();
  }

  turn(asking) {
    this.asking = asking;
    this.button.setAttribute("aria-pressed", asking);
    this.root.classList.toggle("gl-asking", asking);
  }

  // Python has escaped all the text in it.
  show({ question, key, html: markup }) {
    if (question !== this.question || !markup) return;
    this.words.innerHTML = markup;
    this.element.classList.remove("gl-inviting");
    const shortcut = this.shortcut && !isTouch() && say("The small {key} is the key that picks it.", { key: this.shortcut });
    this.more.textContent = [key.startsWith("card") && shortcut, this.asking && say("Choose something else, or close this to play on.")].filter(Boolean).join(" ");
    this.mark(key);
    this.place();
  }

  mark(key) {
    this.marked?.outer.classList.remove("gl-asked");
    this.marked = this.nodes.get(key);
    if (this.marked && !isFloor(this.marked)) this.marked.outer.classList.add("gl-asked");
  }

  // Clear of the thing itself, on the side of it where more of the board is in sight.
  place() {
    const { element, at } = this;
    element.hidden = false;
    element.style.maxHeight = "";
    const corner = this.root.getBoundingClientRect();
    const thing = this.marked?.outer.getBoundingClientRect();
    const [top, bottom] = thing?.height < 170 ? [thing.top - corner.y - 8, thing.bottom - corner.y + 8] : [at.y - 26, at.y + 26];
    const [above, below] = [top - Math.max(0, -corner.y), Math.min(corner.height, innerHeight - corner.y) - bottom];
    const goesBelow = below >= element.offsetHeight || below > above;
    element.style.maxHeight = `${Math.max(120, (goesBelow ? below : above) - 6)}px`;
    element.style.top = `${goesBelow ? bottom : top - element.offsetHeight}px`;
    element.style.left = `${Math.max(6, Math.min(at.x - element.offsetWidth / 2, corner.width - element.offsetWidth - 8))}px`;
    element.scrollTop = 0;
  }

  close() {
    this.question = null;
    if (this.element.hidden) return;
    this.board.shell.keepingFocus(() => (this.element.hidden = true));
    this.words.replaceChildren();
    this.turn(false);
    this.mark();
  }

  // An answer is about one picture, and may hold a secret that the next viewer must not find.
  update() {
    const { state, player } = this.board;
    const picture = String([state.tick, state.viewer, state.mode === "watch" && player.index]);
    if (picture !== this.picture) this.close();
    this.picture = picture;
  }

  key(key) {
    const middle = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    };
    if (key === "Escape" && !this.element.hidden) this.close();
    else if (key === "?" && this.asking) this.close();
    else if (key === "?") {
      const focused = this.board.offers.focused()?.element;
      this.begin();
      if (focused) this.ask(this.keysAt(middle(focused)), middle(focused));
    } else if (this.asking && key in ONWARD) {
      const named = [...this.nodes.values()].filter(({ sprite, outer }) => sprite.label && !outer.closest(".gl-wings") && outer.getClientRects().length);
      const place = named.indexOf(this.marked);
      const next = named.at(place < 0 ? 0 : (place + ONWARD[key]) % named.length);
      this.mark(next.sprite.key);
      this.ask([next.sprite.key], middle(next.outer));
    } else return this.asking;
    return true;
  }
}
