// The win chances as stacked bands, one a seat, with a button on each verdict and moment.
import { html, svg } from "./dom.js";
import { say } from "./words.js";

const GRAPH_HEIGHT = 100;
// From the middle of one pin to the next, in pixels, while there is room.
const PIN_PITCH = 23;

// Moves rising `points` apart, each crowd about its own middle, and keeps them from 0 to `width`.
function spread(points, width) {
  const pitch = Math.min(PIN_PITCH, width / Math.max(points.length - 1, 1));
  const start = ({ sum, size }) => Math.max(0, Math.min(sum / size - (pitch * (size - 1)) / 2, width - pitch * (size - 1)));
  const crowds = [];
  for (const point of points) {
    let crowd = { sum: point, size: 1 };
    while (crowds.length && start(crowds.at(-1)) + pitch * crowds.at(-1).size > start(crowd)) {
      const { sum, size } = crowds.pop();
      crowd = { sum: sum + crowd.sum, size: size + crowd.size };
    }
    crowds.push(crowd);
  }
  return crowds.flatMap((crowd) => Array.from({ length: crowd.size }, (_, place) => start(crowd) + pitch * place));
}

export class ChanceGraph {
  last = 0;

  // Without `seek` it is only a picture.
  constructor(seek) {
    this.seek = seek;
    this.bands = svg("svg", { preserveAspectRatio: "none", "aria-hidden": true });
    this.cursor = html("i", { class: "gl-cursor", hidden: !seek });
    const role = seek ? { role: "slider", tabindex: 0, "aria-valuemin": 0 } : { role: "img" };
    this.plot = html("div", { class: "gl-plot", "aria-label": say("Win chances"), ...role }, this.bands, this.cursor);
    this.plot.addEventListener("pointerdown", (event) => {
      if (!seek) return;
      this.plot.setPointerCapture(event.pointerId);
      this.point(event);
    });
    this.plot.addEventListener("pointermove", (event) => {
      if (this.plot.hasPointerCapture(event.pointerId) && seek) this.point(event);
    });
    this.pins = html("div", { class: "gl-pins" });
    this.element = html("div", { class: "gl-graph" }, this.plot, this.pins);
    this.watcher = new ResizeObserver(() => this.placePins());
    this.watcher.observe(this.plot);
  }

  point({ clientX }) {
    const { left, width } = this.plot.getBoundingClientRect();
    this.seek(Math.round(Math.max(0, Math.min(1, (clientX - left) / width)) * this.last));
  }

  across(index) {
    return `${(100 * index) / Math.max(this.last, 1)}%`;
  }

  // `reviews` are those of the first frames, and `last` is the frame at the right-hand edge.
  draw(reviews, last, moments) {
    this.last = last;
    if (this.seek) this.plot.setAttribute("aria-valuemax", last);
    this.bands.setAttribute("viewBox", `0 0 ${Math.max(last, 1)} ${GRAPH_HEIGHT}`);
    // A lone player's band stands on the floor, so that a better chance is a higher line.
    const level = (depth) => (reviews[0].chances.length > 1 ? depth : 1 - depth);
    const trace = (depth) => reviews.map((r, x) => `${x},${(GRAPH_HEIGHT * level(depth(r))).toFixed(1)}`);
    const between = (upper, lower, attributes) =>
      svg("polygon", { points: [...trace(upper), ...trace(lower).reverse()].join(" "), ...attributes });
    const above = (seat) => (r) => r.chances.slice(0, seat).reduce((sum, each) => sum + each, 0);
    const seats = reviews[0].chances.map((_, seat) => seat);
    // Only the outer bands have an edge that stands for one seat's chance, so those show the noise.
    const noise = (edge, seat) => {
      const off = (sign) => (r) => above(edge)(r) + sign * (r.margins?.[seat] ?? 0);
      return between(off(-1), off(1), { class: "gl-noise" });
    };
    const lowest = seats.length - 1;
    this.bands.replaceChildren(
      ...seats.map((seat) => between(above(seat), above(seat + 1), { "data-seat": seat })),
      noise(1, 0),
      ...(lowest > 1 ? [noise(lowest, lowest)] : []),
      svg("path", { class: "gl-even", d: `M0 ${GRAPH_HEIGHT / 2}H${Math.max(last, 1)}` }),
      ...seats.slice(1).map((seat) => svg("polyline", { points: trace(above(seat)).join(" ") })),
    );
    this.pins.replaceChildren(
      ...reviews.flatMap((review, index) => {
        const { judged, line } = review;
        const number = moments.indexOf(index) + 1;
        return [
          number && this.pin(index, number, say("Moment {number}: {line}", { number, line }), { class: "gl-moment-pin" }),
          judged?.verdict &&
            this.pin(index, judged.verdict, judged.ruling, { class: "gl-verdict-pin", "data-seat": judged.seat }),
        ].filter(Boolean);
      }),
    );
    this.placePins();
  }

  placePins() {
    const width = this.plot.clientWidth;
    for (const row of [".gl-moment-pin", ".gl-verdict-pin"]) {
      const pins = [...this.pins.querySelectorAll(row)];
      const points = pins.map((pin) => (width * pin.dataset.frame) / Math.max(this.last, 1));
      spread(points, width).forEach((left, place) => (pins[place].style.left = `${left}px`));
    }
  }

  pin(index, face, title, attributes) {
    const onclick = () => this.seek(index);
    return html("button", { type: "button", title, "aria-label": title, "data-frame": index, onclick, ...attributes }, face);
  }

  show(index, spoken) {
    this.cursor.style.left = this.across(index);
    this.plot.setAttribute("aria-valuenow", index);
    this.plot.setAttribute("aria-valuetext", spoken);
  }
}
