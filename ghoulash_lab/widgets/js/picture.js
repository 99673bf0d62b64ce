// Shows a list of sprites, changing only what differs and animating from before to after.
import { setAttribute, svg } from "./dom.js";
import { Viewports } from "./viewports.js";
import { say } from "./words.js";

const ENTRANCES = {
  fade: [{ opacity: 0 }, { opacity: 1 }],
  pop: [{ transform: "scale(.4)" }, { transform: "scale(1.2)", offset: 0.6 }, { transform: "none" }],
};
const placed = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });

export class Picture {
  nodes = new Map();
  layers = [];

  constructor() {
    this.scene = svg("g");
    const attributes = { class: "gl-picture", role: "group", "aria-label": say("The board") };
    this.element = svg("svg", attributes, this.scene);
    this.viewports = new Viewports(this);
  }

  show(size, sprites, animate, viewports = [], tabs = undefined) {
    this.shown = [size, sprites, false, viewports, tabs];
    const moving = animate && this.nodes.size > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    // Setting it lays out every word in the picture again, even if it is the same.
    const view = this.upright?.arrange(tabs, sprites, viewports) ?? { size, viewports };
    setAttribute(this.element, "viewBox", `0 0 ${view.size[0]} ${view.size[1]}`);
    this.viewports.show(view.viewports, moving);
    const stale = new Set(this.nodes.keys());
    for (const sprite of sprites) {
      stale.delete(sprite.key);
      this.update(sprite, moving);
    }
    for (const key of stale) {
      this.nodes.get(key).outer.remove();
      this.nodes.delete(key);
    }
    this.upright?.enlarge();
  }

  // The next picture starts from nothing: no pan or zoom is kept, and no change is animated.
  forget() {
    for (const { outer } of this.nodes.values()) outer.remove();
    this.nodes.clear();
    this.viewports.show([]);
    this.shown = null;
    this.upright?.forget();
  }

  layer(depth) {
    while (this.layers.length <= depth) this.layers.push(this.scene.appendChild(svg("g")));
    return this.layers[depth];
  }

  update(sprite, moving) {
    if (!this.nodes.has(sprite.key)) {
      const inner = svg("g");
      this.nodes.set(sprite.key, { inner, outer: svg("g", { "data-key": sprite.key }, inner) });
    }
    const node = this.nodes.get(sprite.key);
    const { inner, outer, sprite: old } = node;
    node.home = this.upright?.homeOf(sprite) ?? this.viewports.at(sprite.x, sprite.y) ?? this;
    const layer = node.home.layer(sprite.layer);
    if (outer.parentNode !== layer) layer.append(outer);
    if (old === sprite) return;
    node.sprite = sprite;
    outer.setAttribute("transform", `translate(${sprite.x} ${sprite.y})`);
    outer.setAttribute("role", "img");
    outer.setAttribute("aria-label", sprite.label);
    outer.setAttribute("aria-hidden", !sprite.label);
    if (old?.art !== sprite.art) {
      // Markup from our own renderer, which has escaped all text.
      inner.innerHTML = sprite.art;
      node.least = 0;
      const entrance = ENTRANCES[sprite.entrance];
      if (moving && entrance) inner.animate(entrance, { duration: 240, easing: "ease-out" });
    }
    if (old && (old.x !== sprite.x || old.y !== sprite.y)) {
      // Asking the element for its animations would have the page laid out first.
      node.glide?.cancel();
      const route = sprite.route.length === 1 ? [[old.x, old.y], ...sprite.route] : sprite.route;
      if (moving && route.length) {
        const duration = Math.min(110 + 55 * route.length, 520);
        node.glide = outer.animate(route.map(placed), { duration, easing: "ease-in-out" });
      }
    }
  }
}
