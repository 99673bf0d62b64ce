// Drawing on the board: a drag joins two named places with an arrow, and a click rings one.
import { svg } from "./dom.js";

// How far from a place the pointer may be, in the picture's units.
const REACH = 70;

export class Sketch {
  places = [];

  constructor(picture, draw) {
    this.picture = picture;
    this.ring = svg("circle", { r: 21 });
    this.shaft = svg("line");
    const pad = svg("rect", {
      width: "100%",
      height: "100%",
      onpointerdown: (event) => {
        if (event.button || !event.isPrimary) return this.drop();
        pad.setPointerCapture(event.pointerId);
        this.start = this.nearest(event);
        this.preview(this.start);
      },
      onpointermove: (event) => this.preview(this.nearest(event)),
      onpointerup: (event) => {
        const end = this.nearest(event);
        if (this.start && end) draw({ start: this.start.name, end: end.name });
        this.drop();
      },
      onpointercancel: () => this.drop(),
      onpointerleave: () => this.drop(),
    });
    this.layer = svg("g", { class: "gl-sketch", "aria-hidden": true }, this.shaft, this.ring, pad);
    this.drop();
  }

  load(places = {}) {
    this.places = Object.entries(places).map(([name, [x, y]]) => ({ name, x, y }));
  }

  nearest({ clientX, clientY }) {
    const at = new DOMPoint(clientX, clientY).matrixTransform(this.picture.element.getScreenCTM().inverse());
    const away = (place) => (place ? Math.hypot(place.x - at.x, place.y - at.y) : REACH);
    return this.picture.viewports.inSight(this.places).reduce((best, place) => (away(place) < away(best) ? place : best), null);
  }

  preview(end) {
    this.layer.classList.toggle("gl-aiming", Boolean(end));
    if (!end) return;
    const start = this.start ?? end;
    for (const [name, value] of Object.entries({ x1: start.x, y1: start.y, x2: end.x, y2: end.y })) {
      this.shaft.setAttribute(name, value);
    }
    this.ring.setAttribute("transform", `translate(${end.x} ${end.y})`);
  }

  drop() {
    this.start = null;
    this.preview(null);
  }
}
