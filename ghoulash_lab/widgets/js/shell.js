// The frame around every widget: it follows the host's theme, keeps the keyboard, shows notices.
import { button, html } from "./dom.js";
import { lang, say } from "./words.js";

// A host may write a colour in any notation, such as oklch(). A canvas reads them all.
function channels(colour) {
  if (colour.startsWith("rgb")) return colour.match(/[\d.]+/g).map(Number);
  const pixel = html("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  return pixel.getImageData(0, 0, 1, 1).data;
}

export class Shell {
  constructor(host, className, theme) {
    this.root = html("div", {
      // The last two classes keep MathJax from reading dollar signs in people's text.
      class: `gl-root ${className} tex2jax_ignore mathjax_ignore`,
      "data-theme": theme === "dark" ? "dark" : "light",
      "data-lm-suppress-shortcuts": "true",
      lang,
      tabindex: 0,
      role: "group",
    });
    // Notebook 7 takes keys on their way down, and looks for this on the focused element itself.
    this.root.addEventListener("focusin", ({ target }) => target.setAttribute("data-lm-suppress-shortcuts", "true"));
    this.noticeText = html("span");
    const dismiss = button("×", () => this.notify(), { "aria-label": say("Dismiss") });
    this.deed = html("span", { class: "gl-deed" });
    this.notice = html("div", { class: "gl-notice", role: "alert" }, this.noticeText, this.deed, dismiss);
    this.notify();

    // The probe inherits the host's ink, and its transition reports each change of theme.
    // JupyterLab hides the page as it changes, which stops a transition but restarts an animation.
    const look = () => this.matchHost();
    this.probe = html("span", { class: "gl-probe", ontransitionend: look, onanimationend: look });
    this.watcher = new ResizeObserver(() => this.matchHost());
    this.auto = theme === "auto";
    host.append(this.probe, this.root);
    this.watcher.observe(this.root);
    this.matchHost();
  }

  matchHost() {
    const ink = getComputedStyle(this.probe).color;
    if (!this.auto || !ink) return;
    const [red, green, blue] = channels(ink);
    const theme = 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "dark" : "light";
    if (theme === this.root.dataset.theme) return;
    this.root.dataset.theme = theme;
    this.onTheme?.();
  }

  // `handle` returns true for a key that it used. The notebook must not see that one too.
  onKey(handle) {
    this.root.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
      event.stopPropagation();
      const typing = event.target.matches("select, textarea, input:not([type=range])");
      const pressing = event.target.matches("button, summary") && ["Enter", " "].includes(event.key);
      if (!typing && !pressing && handle(event.key, event)) event.preventDefault();
    });
  }

  // Runs `change`, and takes the focus back if that hid or removed the element that had it.
  keepingFocus(change) {
    const focused = () => this.root.getRootNode().activeElement;
    const had = this.root.contains(focused());
    change();
    const now = focused();
    const lost = !this.root.contains(now) || now.disabled || !now.getClientRects().length;
    if (had && lost) this.root.focus({ preventScroll: true });
  }

  notify(text = "", error = false, ...buttons) {
    this.keepingFocus(() => {
      this.deed.replaceChildren(...buttons);
      this.notice.hidden = !text;
      this.notice.classList.toggle("gl-error", error);
      this.noticeText.textContent = error ? say("Error: {text}", { text }) : text;
    });
  }

  close() {
    this.watcher.disconnect();
    this.probe.remove();
    this.root.remove();
  }
}
