// What can be clicked. It knows shapes and labels, and reports only which offer was taken.
import { button, html, once, setAttribute, svg } from "./dom.js";
import { say } from "./words.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TURNS = { PageUp: -1, PageDown: 1 };
// In pixels. A finger may miss anything smaller.
const FINGERTIP = 44;

export class Offers {
  offers = [];
  areas = [];
  // Gives the group that holds an area at a point, where that is not our own.
  home = () => null;

  // With `repeats`, both clicks of a double click on an area count, as when adding two cards.
  constructor(take, repeats = false) {
    this.take = take;
    this.repeats = repeats;
    this.preview = svg("g", { class: "gl-preview", "aria-hidden": true });
    this.targets = svg("g");
    this.layer = svg("g", {}, this.preview, this.targets);
    this.buttons = html("div", { class: "gl-choices" });
  }

  show(offers = [], focus = undefined) {
    this.propose(null);
    const wasAt = this.focused()?.offer.centre;
    const buttons = [];
    // A chart offers hundreds of squares, mostly the same ones each turn, so their elements stay.
    const spare = new Map(this.areas.map((area) => [area.offer.outline, area]));
    const stale = new Set(this.areas);
    this.focused()?.element.blur();
    this.offers = offers;
    this.areas = [];
    offers.forEach((offer, index) => {
      if (!offer.outline) {
        const take = () => this.take(index);
        const look = offer.primary ? "gl-button gl-primary" : "gl-button";
        const onclick = this.repeats && this.repeatsButtons ? take : once(take);
        return buttons.push(button(offer.label, onclick, { class: look, "aria-keyshortcuts": offer.shortcut }));
      }
      const area = spare.get(offer.outline) ?? this.area(offer.outline);
      spare.delete(offer.outline);
      stale.delete(area);
      Object.assign(area, { offer, index });
      this.areas.push(area);
    });
    for (const { element } of stale) element.remove();
    this.place();
    for (const { offer, element } of this.areas) {
      element.classList.toggle("gl-hinted", false);
      setAttribute(element, "aria-label", offer.label);
      setAttribute(element, "aria-keyshortcuts", offer.shortcut);
    }
    // The arrow keys go on from where they were, unless the game moves the focus.
    if (focus && String(focus) !== String(this.focus)) this.origin = this.focus = focus;
    else if (wasAt) this.origin = wasAt;
    this.preview.innerHTML = (!stale.has(this.hovered) && this.hovered?.offer.preview) || "";
    if (stale.has(this.hovered)) this.hovered = null;
    this.buttons.replaceChildren(...buttons);
  }

  place() {
    const last = new Map();
    for (const { offer, element } of this.areas) {
      const group = this.home(offer.centre) ?? this.targets;
      const next = last.has(group) ? last.get(group).nextSibling : group.firstChild;
      if (next !== element) group.insertBefore(element, next);
      last.set(group, element);
    }
  }

  // From now on, a finger's tap on a small area only proposes its move. A second tap plays it.
  guard(root) {
    root.addEventListener("pointerdown", ({ pointerType }) => (this.byFinger = pointerType === "touch"), true);
    root.addEventListener("keydown", () => (this.byFinger = false), true);
  }

  tap(area, event) {
    const { width, height } = area.element.getBoundingClientRect();
    const unsure = this.byFinger && event.detail && area.offer.plays && Math.min(width, height) < FINGERTIP;
    if (area === this.proposed) this.take(area.index);
    else if (unsure) this.propose(area, Math.min(width, height));
    else if (this.repeats || event.detail < 2) this.take(area.index);
  }

  propose(area, size) {
    if (!area && !this.proposed) return;
    this.proposed?.element.classList.remove("gl-proposed");
    this.question?.remove();
    this.proposed = area;
    this.preview.innerHTML = area?.offer.preview ?? "";
    if (!area) return;
    area.element.classList.add("gl-proposed");
    const yes = button(`✓ ${area.offer.label}`, () => this.take(area.index), { class: "gl-button gl-primary" });
    this.question = html("div", { class: "gl-confirm" }, yes, button("×", () => this.propose(null), { "aria-label": say("Cancel") }));
    this.buttons.prepend(this.question);
    this.onPropose?.(area, size);
  }

  // Where the pointer and the keyboard were.
  forget() {
    this.show();
    this.origin = this.focus = undefined;
  }

  area(outline) {
    const area = {};
    const look = (event) => {
      if (event.type === "pointerenter") this.hover(area);
      this.onLook?.(area.offer, event);
      this.preview.innerHTML = area.offer.preview ?? "";
    };
    const leave = (event) => {
      if (event.type === "pointerleave") this.hover(null);
      this.preview.innerHTML = this.proposed?.offer.preview ?? "";
    };
    area.element = svg("path", {
      d: outline,
      class: "gl-offer",
      role: "button",
      tabindex: -1,
      onclick: (event) => this.tap(area, event),
      onpointerenter: look,
      onfocus: look,
      onpointerleave: leave,
      onblur: leave,
    });
    return area;
  }

  // Not `:hover`, which stays where a finger last touched.
  hover(area) {
    this.hovered?.element.classList.remove("gl-hovered");
    this.hovered = area;
    area?.element.classList.add("gl-hovered");
  }

  // Draws the eye, and the keyboard, to one offer.
  point(index) {
    const area = this.areas.find((each) => each.index === index);
    area?.element.classList.add("gl-hinted");
    area?.element.focus({ preventScroll: true });
    this.reveal(index);
  }

  reveal(index) {
    const { centre } = this.offers[index] ?? {};
    if (centre) this.onReveal?.(centre);
  }

  keysInWords() {
    const keyed = this.offers.filter((offer) => offer.shortcut);
    const isNumber = (offer) => /^\d$/.test(offer.shortcut);
    const named = keyed.filter((offer) => !isNumber(offer)).map(({ shortcut, label }) => {
      const key = shortcut === "escape" ? "Esc" : shortcut.toUpperCase();
      return `${key} ${label[0].toLowerCase()}${label.slice(1)}`;
    });
    return [this.areas.length && say("arrows and Enter"), keyed.some(isNumber) && say("numbers"), ...named].filter(Boolean);
  }

  focused() {
    const active = this.targets.getRootNode().activeElement;
    return this.areas.find((area) => area.element === active);
  }

  key(key) {
    const focused = this.focused();
    const shortcut = this.offers.findIndex((offer) => offer.shortcut === key.toLowerCase());
    if (shortcut >= 0) this.take(shortcut);
    else if (key in DIRECTIONS) this.move(DIRECTIONS[key], focused);
    else if (key in TURNS) this.cycle(TURNS[key], focused);
    else if (key === "Enter" || key === " ") this.confirm(focused);
    else return false;
    return true;
  }

  confirm(focused) {
    if (focused) this.take(focused.index);
    else if (this.buttons.firstChild) this.buttons.firstChild.focus();
    else this.move([0, 0]);
  }

  // Through every area in turn, wherever it lies.
  cycle(turn, focused) {
    const next = focused ? (this.areas.indexOf(focused) + turn) % this.areas.length : 0;
    this.areas.at(next)?.element.focus({ preventScroll: true });
  }

  // To the nearest area that way, preferring those straight ahead. Lacking one, start nearby.
  move([dx, dy], focused) {
    if (!this.areas.length) return this.buttons.firstChild?.focus();
    const [x, y] = focused?.offer.centre ?? this.origin;
    const cost = ({ offer: { centre } }) => {
      const [across, down] = [centre[0] - x, centre[1] - y];
      const ahead = across * dx + down * dy;
      if (ahead > 0) return ahead + 3 * Math.abs(across * dy - down * dx);
      return focused ? Infinity : 1e6 + Math.hypot(across, down);
    };
    const best = this.areas.reduce((one, other) => (cost(other) < cost(one) ? other : one));
    if (cost(best) < Infinity) best.element.focus({ preventScroll: true });
  }
}
