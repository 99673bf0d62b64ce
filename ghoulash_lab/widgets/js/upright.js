// The picture on a phone: one of the scene's tabs, as a map that fills the room between two rows.
import { Camera, middle, span, within } from "./camera.js";
import { button, glyph, html, isTouch, setText, svg } from "./dom.js";
import { LEAST_TYPE, setLarger } from "./lettering.js";
import { glides } from "./viewports.js";
import { say } from "./words.js";

// Below these widths the whole picture is too small: for a mouse, and for a finger.
const [NARROW, NARROW_TO_TOUCH] = [600, 900];
// The width of the phone that a tab's scale is meant for.
const PHONE = 380;
// A card that was drawn narrower than this, to fit a full hand, is given back its size.
const CARD = 114;
// Any smaller, and its words would run together. It is swiped instead.
const LEAST_SCALE = 0.69;
const PANELS_LAYER = 7;
// A proposed square smaller than the first of these, in pixels, is magnified to the second.
const [TINY, MAGNIFIED] = [20, 36];
// On a map, words that would have to grow more than this wait until it is zoomed in.
const MOST_GROWTH = 2;
const ICONS = {
  fold: "M3 5h18v2.5H3zM3 10.75h18v2.5H3zM3 16.5h18V19H3z",
  lens: "M10 2a8 8 0 104.6 14.5l5.6 5.6 1.9-1.9-5.6-5.6A8 8 0 0010 2zm0 2.5a5.5 5.5 0 110 11 5.5 5.5 0 010-11z",
};

// One box of the scene, outside the map.
class Pane {
  layers = [];

  constructor(box) {
    this.box = box;
    this.art = svg("g");
    this.targets = svg("g");
    this.element = svg("svg", { class: "gl-pane", viewBox: `${box[0]} ${box[1]} ${span(box, 0)} ${span(box, 1)}` }, this.art, this.targets);
  }

  layer(depth) {
    while (this.layers.length <= depth) this.layers.push(this.art.appendChild(svg("g")));
    return this.layers[depth];
  }

  resize(wanted) {
    const scale = (this.scale = Math.max(wanted, LEAST_SCALE));
    Object.assign(this.element.style, { width: `${span(this.box, 0) * scale}px`, height: `${span(this.box, 1) * scale}px` });
  }

  // Along its row, and never by moving the page.
  reveal() {
    const row = this.element.parentNode;
    if (!row) return;
    const [own, all] = [this.element, row].map((each) => each.getBoundingClientRect());
    const left = Math.min(0, own.left - all.left) || Math.max(0, own.right - all.right);
    if (left) row.scrollBy({ left, behavior: glides() ? "smooth" : "instant" });
  }
}

export class Upright {
  // The tab on show. There is none while the whole picture shows.
  tab = null;
  panes = new Map();
  extents = new WeakMap();

  constructor(picture, root) {
    Object.assign(this, { picture, root });
    picture.upright = this;
    this.rows = Object.fromEntries(["above", "over", "below"].map((place) => [place, html("div", { class: `gl-strip gl-${place}` })]));
    // Off the page, for what is on no part of the tab.
    this.wings = new Pane([0, 0, 1, 1]);
    this.room = html("div", { class: "gl-map" });
    this.frame = html("div", { class: "gl-frame" }, this.rows.above, this.room, this.rows.below);
    picture.element.replaceWith(this.frame);
    this.room.append(picture.element, this.rows.over);

    this.flip = button("", () => this.turnTo(this.tabs[(this.tabs.indexOf(this.tab) + 1) % this.tabs.length]), { dir: "auto" });
    const lens = button(glyph(ICONS.lens), () => this.camera?.toggle(glides()), { "aria-label": say("Zoom in or out") });
    const toolbar = root.querySelector(".gl-toolbar");
    const unfold = (open) => fold.setAttribute("aria-expanded", toolbar.classList.toggle("gl-unfolded", open));
    const fold = button(glyph(ICONS.fold), () => unfold(), { class: "gl-button gl-fold", "aria-label": say("More"), "aria-expanded": "false" });
    toolbar.prepend(html("div", { class: "gl-tabs" }, this.flip, lens), fold);
    root.addEventListener("click", (event) => event.composedPath().includes(toolbar) || unfold(false), true);

    picture.viewports.onZoom = () => this.arranging || this.enlarge();
    // A frame later, since a change of layout resizes what is being watched.
    this.watcher = new ResizeObserver(() => requestAnimationFrame(() => this.refit()));
    for (const watched of [root, picture.element]) this.watcher.observe(watched);
    this.measure();
  }

  measure() {
    const { root } = this;
    const width = root.offsetWidth;
    this.touch = isTouch();
    const low = matchMedia("(max-height: 500px)").matches;
    this.on = width > 0 && (width < NARROW || (this.touch && (width < NARROW_TO_TOUCH || low)));
    root.classList.toggle("gl-upright", this.on);
    root.classList.toggle("gl-folding", this.on || this.touch);
    this.sideways = root.classList.toggle("gl-sideways", this.on && this.touch && width > 520 && matchMedia("(orientation: landscape)").matches);
    this.wholeScale = this.touch && !this.on && this.picture.element.getScreenCTM()?.a;
    return String([this.on, this.wholeScale, this.on && [width, this.frame.offsetHeight]]);
  }

  refit() {
    const measured = this.measure();
    if (measured === this.measured || !this.root.offsetWidth) return;
    this.measured = measured;
    this.redraw();
    this.onRefit?.();
  }

  redraw() {
    if (this.picture.shown) this.picture.show(...this.picture.shown);
    this.offers?.place();
  }

  turnTo(tab) {
    this.chosen = tab && this.tabs.indexOf(tab);
    this.offers?.propose(null);
    this.redraw();
  }

  forget() {
    this.chosen = this.followed = this.tab = null;
    this.panes.clear();
    for (const row of Object.values(this.rows)) {
      // How far a hand was swiped could tell which card was chosen.
      if (row.firstChild) row.scrollLeft = 0;
      row.replaceChildren();
    }
  }

  // Lays out the rows, and returns the map's size and viewports. A scene's own viewport stays one.
  arrange(written, sprites, viewports) {
    this.arranging = true;
    if (!this.on || !written) return this.tab ? this.forget() : undefined;
    if (written !== this.written) this.tabs = JSON.parse((this.written = written));
    const leading = this.tabs.findIndex((tab) => tab.leads);
    if (leading !== this.leading) this.chosen = null;
    this.leading = leading;
    const index = this.chosen ?? leading;
    const tab = (this.tab = this.tabs[index]);
    setText(this.flip, this.tabs[(index + 1) % this.tabs.length].name);
    this.sheets = viewports;
    this.measureSprites(sprites);

    const old = this.panes;
    this.panes = new Map();
    this.fill("above", tab.above, old);
    this.fill("below", tab.below, old);
    const size = [this.room.clientWidth, this.room.clientHeight];
    const free = [0, 0, ...size];
    const [cover] = this.fill("over", tab.over ? [tab.over] : [], old);
    if (cover) {
      const axis = span(tab.over, 0) < span(tab.over, 1) ? 0 : 1;
      cover.resize(Math.min(axis ? 1.1 : 1.5, (size[0] * (axis ? 1 : 0.62)) / span(tab.over, 0), size[1] / span(tab.over, 1)));
      free[axis + 2] -= span(tab.over, axis) * cover.scale;
      this.rows.over.dataset.axis = axis;
    }

    const followed = tab.follow.flatMap((key) => sprites.filter((sprite) => sprite.key === key));
    const panes = followed.map((sprite) => this.paneOf(sprite)).filter(Boolean);
    if (String(panes.map((pane) => pane.box)) !== this.followed) for (const pane of panes) pane.reveal();
    this.followed = String(panes.map((pane) => pane.box));

    // Each tab's map keeps its own zoom while it is out of sight.
    const maps = new Map([...this.tabs, tab].map((each) => [String(each.map), each]));
    const asViewport = ([name, { map, scale }]) => {
      const own = viewports.find(({ box }) => within(map, middle(box, 0), middle(box, 1)));
      const sheet = own?.sheet ?? map;
      const whole = Math.min(size[0] / span(sheet, 0), size[1] / span(sheet, 1));
      const wanted = own ? own.scale * Math.min(1, size[0] / span(map, 0)) : scale * Math.min(1, size[0] / PHONE);
      const piece = followed.find(({ x, y }) => within(sheet, x, y));
      const follow = own?.follow ?? (piece ? [piece.x, piece.y] : [middle(sheet, 0), middle(sheet, 1)]);
      const hidden = name !== String(tab.map);
      return { name, box: hidden ? [0, 0, ...size] : free, sheet, follow, scale: Math.max(whole, wanted), hidden };
    };
    return { size, viewports: [...maps].map(asViewport) };
  }

  fill(place, boxes, old) {
    const row = this.rows[place];
    const panes = boxes.map((box) => old.get(String(box)) ?? new Pane(box));
    for (const pane of panes) this.panes.set(String(pane.box), pane);
    for (const child of [...row.children]) if (!panes.some(({ element }) => element === child)) child.remove();
    panes.forEach(({ element }, index) => row.children[index] === element || row.insertBefore(element, row.children[index] ?? null));
    if (place === "over" || !panes.length) return panes;
    const width = row.clientWidth;
    const usual = Math.max(0.95, Math.min(width / 400, 1.1));
    // Held sideways, the lower row has only so much height.
    const tallest = place === "below" && this.sideways ? parseFloat(getComputedStyle(this.frame).gridTemplateRows.split(" ")[2]) : Infinity;
    const across = boxes.reduce((sum, box) => sum + span(box, 0), 0);
    // A row that nearly fits is made to. In one that does not, the next pane peeps in.
    const fitting = boxes.length === 1 || across * 0.8 < width ? width / across : Infinity;
    for (const pane of panes) {
      const wide = span(pane.box, 0);
      const isCard = wide <= CARD && span(pane.box, 1) > wide / 2;
      const scale = isCard ? (usual * CARD) / Math.min(wide, span(pane.box, 1) * 1.1) : Math.min(usual, fitting < Infinity ? fitting : (0.92 * width) / wide);
      pane.resize(Math.min(scale, tallest / span(pane.box, 1)));
    }
    row.style.setProperty("--gl-tallest", `${Math.ceil(Math.max(...panes.map(({ box, scale }) => span(box, 1) * scale)))}px`);
    return panes;
  }

  // All at once, so that the page is laid out once.
  measureSprites(sprites) {
    const fresh = sprites.filter((sprite) => !this.extents.has(sprite) && !this.sheetOf(sprite.x, sprite.y));
    if (!fresh.length) return;
    const groups = fresh.map(({ art }) => Object.assign(svg("g"), { innerHTML: art }));
    const bench = svg("svg", { class: "gl-scales" }, ...groups);
    this.frame.append(bench);
    fresh.forEach((sprite, index) => {
      const { x, y, width, height } = groups[index].getBBox();
      this.extents.set(sprite, { at: [sprite.x + x + width / 2, sprite.y + y + height / 2], width, height });
    });
    bench.remove();
  }

  sheetOf(x, y) {
    return this.sheets.find(({ sheet }) => within(sheet, x, y));
  }

  get camera() {
    return this.tab && this.picture.viewports.cameras.get(String(this.tab.map));
  }

  paneAt(point) {
    return [...this.panes.values()].find(({ box }) => within(box, ...point));
  }

  // A pane that is cut from over the map leaves the map's own layers there.
  paneOf(sprite) {
    const { at, height } = this.extents.get(sprite) ?? {};
    const pane = at && this.paneAt(at);
    const lower = pane && sprite.layer < PANELS_LAYER;
    return lower && (within(this.tab.map, ...at) || height > 1.2 * span(pane.box, 1)) ? null : pane;
  }

  homeOf(sprite) {
    if (!this.tab) return null;
    const { at = [sprite.x, sprite.y], height = 0 } = this.extents.get(sprite) ?? {};
    const onMap = this.camera.holds(...at) && (sprite.layer > 0 || height < 1.1 * span(this.tab.map, 1));
    return this.paneOf(sprite) || (onMap ? this.camera : this.wings);
  }

  homeAt(point) {
    if (!this.tab) return null;
    return this.paneAt(point) ?? (this.camera.holds(...point) ? this.camera : this.wings);
  }

  // Turns to what is newly on offer.
  lead(offers, list = []) {
    this.offers = offers;
    offers.onPropose = ({ offer }, size) => this.magnify(offer.centre, size);
    if (!this.tab || !list.length) return;
    if (Number.isInteger(this.chosen)) this.turnTo(null);
    const points = list.filter((offer) => offer.centre).map((offer) => offer.centre);
    const homes = points.map((point) => this.homeAt(point));
    const onMap = points.filter((_, index) => homes[index] === this.camera);
    if (onMap.length) this.camera.include(onMap, 28, glides());
    const panes = new Set(homes.filter((home) => home instanceof Pane));
    const shows = ({ element }) => {
      const [own, all] = [element, element.parentNode].map((each) => each.getBoundingClientRect());
      return own.left > all.left - 20 && own.right < all.right + 20;
    };
    if (![...panes].some(shows)) [...panes][0]?.reveal();
  }

  // About the square itself, which so stays under the finger.
  magnify([x, y], size) {
    const home = this.homeAt([x, y]);
    if (home instanceof Camera && size < TINY) home.zoom(MAGNIFIED / size, home.project({ x, y }), glides());
    if (home?.scale) setLarger(this.offers.preview, LEAST_TYPE / home.scale);
  }

  enlarge() {
    this.arranging = false;
    const outer = this.tab ? 1 : this.wholeScale;
    for (const node of this.picture.nodes.values()) {
      const least = outer ? LEAST_TYPE / outer / (node.home.scale ?? 1) : 0;
      if (least === node.least || node.home === this.wings) continue;
      node.least = least;
      setLarger(node.inner, least, node.home instanceof Camera ? MOST_GROWTH : Infinity);
    }
  }
}
