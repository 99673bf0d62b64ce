// One viewport: a box that shows part of a sheet, and where it is looking.
import { svg } from "./dom.js";

const MOST_ZOOM = 3;
const GLIDE = 320;
// What it follows may stray this share of the box from the middle before the view moves.
const SLACK = 0.16;

export const within = ([left, top, right, bottom], x, y) => left <= x && x <= right && top <= y && y <= bottom;
export const middle = (bounds, axis) => (bounds[axis] + bounds[axis + 2]) / 2;
export const span = (bounds, axis) => bounds[axis + 2] - bounds[axis];

export class Camera {
  layers = [];

  constructor() {
    this.art = svg("g");
    this.targets = svg("g");
    this.sheet = svg("g", {}, this.art, this.targets);
    this.pad = svg("rect", { fill: "transparent" });
    this.element = svg("svg", { class: "gl-viewport" }, this.pad, this.sheet);
  }

  layer(depth) {
    while (this.layers.length <= depth) this.layers.push(this.art.appendChild(svg("g")));
    return this.layers[depth];
  }

  // The viewer's own pan and zoom last until the scene asks for something new.
  show(viewport, moving) {
    const old = this.viewport;
    const changed = (field) => String(old?.[field]) !== String(viewport[field]);
    this.viewport = viewport;
    if (changed("box")) {
      const [x, y] = viewport.box;
      const place = { x, y, width: span(viewport.box, 0), height: span(viewport.box, 1) };
      for (const [name, value] of Object.entries(place)) {
        this.element.setAttribute(name, value);
        this.pad.setAttribute(name, value);
      }
      this.element.setAttribute("viewBox", Object.values(place).join(" "));
    }
    this.element.style.display = viewport.hidden ? "none" : "";
    if (changed("scale")) this.follow(moving && Boolean(old));
    else if (changed("box")) this.look(viewport.follow, this.scale, moving);
    else if (changed("follow") || changed("sheet")) this.reveal(viewport.follow, SLACK, moving);
  }

  holds(x, y) {
    return within(this.viewport.sheet, x, y);
  }

  covers({ x, y }) {
    return !this.viewport.hidden && within(this.viewport.box, x, y);
  }

  // Where a point of the sheet is in the scene.
  project({ x, y }) {
    const { box } = this.viewport;
    const [across, down] = [x, y].map((at, axis) => middle(box, axis) + (at - this.centre[axis]) * this.scale);
    return { x: across, y: down };
  }

  get whole() {
    const { box, sheet } = this.viewport;
    return Math.min(span(box, 0) / span(sheet, 0), span(box, 1) / span(sheet, 1));
  }

  follow(moving) {
    this.look(this.viewport.follow, this.viewport.scale || this.whole, moving);
  }

  // Between the whole sheet and a close look at what it follows.
  toggle(moving) {
    const close = this.viewport.scale > this.whole ? this.viewport.scale : Math.max(1, 2 * this.whole);
    this.look(this.viewport.follow, this.scale > this.whole * 1.01 ? this.whole : close, moving);
  }

  reveal(point, slack, moving) {
    const strays = (axis) => Math.abs(point[axis] - this.centre[axis]) * this.scale > slack * span(this.viewport.box, axis);
    this.look(strays(0) || strays(1) ? point : this.centre, this.scale, moving);
  }

  // Brings as many of these points into sight as it can, by the shortest way.
  include(points, margin, moving) {
    const centre = this.centre.map((at, axis) => {
      const along = points.map((point) => point[axis]);
      const reach = (span(this.viewport.box, axis) / 2 - margin) / this.scale;
      const ends = [Math.max(...along) - reach, Math.min(...along) + reach];
      return Math.max(Math.min(...ends), Math.min(at, Math.max(...ends)));
    });
    this.look(centre, this.scale, moving);
  }

  // Whether a drag this way would move the sheet.
  canPan(axis, way) {
    const { box, sheet } = this.viewport;
    const edge = this.centre[axis] - (way * span(box, axis)) / this.scale / 2;
    return way * (edge - sheet[way > 0 ? axis : axis + 2]) * this.scale > 2;
  }

  // By a distance in the scene.
  pan(across, down, moving) {
    this.look([this.centre[0] - across / this.scale, this.centre[1] - down / this.scale], this.scale, moving);
  }

  // What lies under a point of the scene stays there. With no point, the middle does.
  zoom(factor, about, moving) {
    const { box } = this.viewport;
    const scale = this.allowed(this.scale * factor);
    const off = about ? [about.x - middle(box, 0), about.y - middle(box, 1)] : [0, 0];
    this.look(this.centre.map((at, axis) => at + off[axis] / this.scale - off[axis] / scale), scale, moving);
  }

  allowed(scale) {
    const usual = this.viewport.scale || this.whole;
    return Math.max(Math.min(this.whole, usual), Math.min(scale, MOST_ZOOM * Math.max(1, usual)));
  }

  look(point, wanted, moving = false) {
    const { box, sheet } = this.viewport;
    const scale = (this.scale = this.allowed(wanted));
    this.centre = point.map((at, axis) => {
      const slack = Math.max(0, (span(sheet, axis) - span(box, axis) / scale) / 2);
      return Math.max(middle(sheet, axis) - slack, Math.min(at, middle(sheet, axis) + slack));
    });
    const { x, y } = this.project({ x: 0, y: 0 });
    const transform = `translate(${x}px, ${y}px) scale(${scale})`;
    if (transform === this.transform) return;
    this.transform = transform;
    Object.assign(this.sheet.style, { transform, transition: moving ? `transform ${GLIDE}ms ease-in-out` : "none" });
    Object.assign(this.element.dataset, { scale: scale.toFixed(3), centre: this.centre.map(Math.round).join(" ") });
    this.onLook?.();
  }
}
