// Pan and zoom for the viewports that a scene declares: drag, pinch, ctrl+wheel, buttons and keys.
import { Camera } from "./camera.js";
import { keyless, svg } from "./dom.js";
import { say } from "./words.js";

// The layer of the picture that holds them: the last below the panels.
const DEPTH = 6;
// A press that moves fewer pixels than this is still a click.
const WOBBLE = 6;
const NOTCH = 1.4;
const KEY_STRIDE = 90;
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
export const glides = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
const LENS = [
  { keys: "+=", label: () => say("Zoom in (+)"), face: "M-6 0H6M0 -6V6", act: (camera) => camera.zoom(NOTCH, null, glides()) },
  { keys: "-_", label: () => say("Zoom out (−)"), face: "M-6 0H6", act: (camera) => camera.zoom(1 / NOTCH, null, glides()) },
  {
    keys: "zZ",
    label: () => say("Show it all, or go back in (Z). Drag or Shift+arrows to pan"),
    face: "M-7 -3V-7H-3M3 -7H7V-3M7 3V7H3M-3 7H-7V3",
    act: (camera) => camera.toggle(glides()),
  },
];

export class Viewports {
  cameras = new Map();
  pointers = new Map();

  constructor(picture) {
    this.picture = picture;
    const { element } = picture;
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("touchmove", (event) => this.claim(event), { passive: false });
    for (const end of ["pointerup", "pointercancel"]) element.addEventListener(end, (event) => this.release(event));
    element.addEventListener("click", (event) => this.dragged && event.detail && event.stopPropagation(), true);
  }

  show(viewports, moving) {
    for (const [name, camera] of this.cameras) {
      if (viewports.some((viewport) => viewport.name === name)) continue;
      camera.element.remove();
      camera.buttons.remove();
      this.cameras.delete(name);
      if (this.current === camera) this.current = null;
    }
    for (const viewport of viewports) {
      const camera = this.cameras.get(viewport.name) ?? this.add(viewport.name);
      camera.show(viewport, moving);
      camera.buttons.setAttribute("transform", `translate(${viewport.box[2] - 20} ${viewport.box[1] + 20})`);
    }
  }

  add(name) {
    const camera = new Camera();
    const buttons = LENS.map(({ label, face, act }, index) => {
      const use = () => act((this.current = camera));
      const onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        event.stopPropagation();
        use();
      };
      const place = { transform: `translate(0 ${index * 32})`, role: "button", tabindex: 0, "aria-label": keyless(label()) };
      const plate = svg("rect", { x: -14, y: -14, width: 28, height: 28, rx: 7 });
      return svg("g", { ...place, onclick: use, onkeydown }, svg("title", {}, keyless(label())), plate, svg("path", { d: face }));
    });
    camera.buttons = svg("g", { class: "gl-lens" }, ...buttons);
    camera.element.dataset.name = name;
    camera.onLook = () => this.onZoom?.();
    this.picture.layer(DEPTH).append(camera.element);
    this.picture.element.append(camera.buttons);
    this.cameras.set(name, camera);
    return camera;
  }

  // The camera whose sheet holds a point, if any.
  at(x, y) {
    for (const camera of this.cameras.values()) if (camera.holds(x, y)) return camera;
    return null;
  }

  // Places as they now lie in the scene, less those that are out of sight.
  inSight(places) {
    return places.flatMap((place) => {
      const camera = this.at(place.x, place.y);
      const seen = camera ? { ...place, ...camera.project(place) } : place;
      return (camera ? camera.covers(seen) : !this.picture.upright?.tab) ? [seen] : [];
    });
  }

  // Puts each offer that is on a sheet onto it, where its preview then shows too.
  offer(offers, list, focus) {
    const { upright } = this.picture;
    const homeAt = (centre) => upright?.homeAt(centre) ?? this.at(...centre);
    offers.onReveal = (centre) => homeAt(centre)?.reveal(centre, 0.42, glides());
    offers.onLook = ({ centre }, { type }) => {
      (homeAt(centre) ?? offers).targets.before(offers.preview);
      if (type === "focus" && !this.pointers.size && !offers.byFinger) offers.onReveal(centre);
    };
    offers.home = (centre) => {
      const home = homeAt(centre);
      if (home instanceof Camera) this.current = home;
      return home?.targets;
    };
    upright?.lead(offers, list);
    offers.show(list, focus);
  }

  // The keys work the viewport that was last touched, or that has the offers.
  key({ key, shiftKey }) {
    const camera = this.current ?? this.cameras.values().next().value;
    const lens = key.length === 1 && LENS.find(({ keys }) => keys.includes(key));
    if (!camera) return false;
    if (lens) lens.act(camera);
    else if (shiftKey && key in PANS) camera.pan(...PANS[key].map((way) => way * KEY_STRIDE), glides());
    else return false;
    return true;
  }

  inScene({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.picture.element.getScreenCTM().inverse());
  }

  under(event) {
    return [...this.cameras.values()].find((camera) => camera.covers(this.inScene(event)));
  }

  // A bare wheel scrolls the notebook. A trackpad's pinch comes as a wheel with ctrl.
  wheel(event) {
    const camera = (event.ctrlKey || event.metaKey) && this.under(event);
    if (!camera) return;
    event.preventDefault();
    event.stopPropagation();
    const pixels = event.deltaY * (event.deltaMode ? 16 : 1);
    this.current = camera;
    camera.zoom(Math.exp(-Math.max(-30, Math.min(pixels, 30)) / 100), this.inScene(event));
  }

  press(event) {
    if (event.isPrimary) this.pointers.clear();
    if (!this.pointers.size) this.dragged = false;
    // While one finger draws arrows, it takes two to move the sheet.
    this.sketching = event.pointerType === "touch" && event.target.closest(".gl-sketch");
    if (event.button || !(this.sketching || event.target.closest(".gl-viewport"))) return;
    if (!this.pointers.size) this.current = this.under(event) ?? this.current;
    this.pointers.set(event.pointerId, event);
  }

  drag(event) {
    const { pointers, current } = this;
    const last = pointers.get(event.pointerId);
    if (!last || !current) return;
    if (!event.buttons) return this.release(event);
    if (this.sketching && pointers.size < 2) return;
    const far = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (!this.dragged && far < WOBBLE) return;
    if (!this.dragged && event.pointerType === "touch" && pointers.size === 1) {
      // A swipe that the sheet cannot follow is left to the page.
      const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (Math.abs(down) > Math.abs(across) && !current.canPan(1, Math.sign(down))) return this.release(event);
    }
    this.dragged = true;
    this.picture.element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    const [from, to] = [last, event].map((each) => this.inScene(each));
    const other = [...pointers.values()].find((each) => each !== event);
    if (!other) return current.pan(to.x - from.x, to.y - from.y);
    // A pinch, one finger at a time: the sheet stays put under the other.
    const anchor = this.inScene(other);
    const apart = ({ x, y }) => Math.max(1, Math.hypot(x - anchor.x, y - anchor.y));
    const pull = apart(to) / apart(from);
    current.zoom(pull, anchor);
    const slip = (axis) => (to[axis] - anchor[axis] - (from[axis] - anchor[axis]) * pull) / 2;
    current.pan(slip("x"), slip("y"));
  }

  // Keeps the browser from scrolling or zooming the page with fingers that are moving a sheet.
  claim(event) {
    if (event.cancelable && (this.pointers.size > 1 || (this.pointers.size && this.dragged))) event.preventDefault();
  }

  release(event) {
    this.pointers.delete(event.pointerId);
  }
}
