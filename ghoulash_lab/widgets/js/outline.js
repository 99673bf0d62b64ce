// The tree of a replay: its bookmarks and variations, each a link to its step.
import { button, glyph, html } from "./dom.js";
import { say } from "./words.js";

const RIBBON = "M6 3h12v18l-6-5-6 5z";
const FORK = "M5 3h2.5v8.5q0 2 2 2H15V9l6 5.75-6 5.75V16H9.5Q5 16 5 11.5z";

// A variation shows nothing of the lines that it has left, past the step where it left them.
function seenOfEachLine(outline, line, last) {
  const fork = outline.find((entry) => entry.branch && entry.variation === line);
  const above = fork ? seenOfEachLine(outline, fork.leaves, Math.min(last, fork.step - 1)) : new Map();
  return above.set(line, last);
}

export class Outline {
  constructor(go) {
    this.go = go;
    this.element = html("nav", { class: "gl-outline", "aria-label": say("Bookmarks and variations") });
  }

  // Entries beyond the `horizon` are left out, since a title can give the game away.
  show({ outline = [], variation }, step, horizon) {
    const seen = seenOfEachLine(outline, variation, horizon);
    const reached = ({ branch, leaves, variation, step }) => (branch ? step - 1 <= seen.get(leaves) : step <= seen.get(variation));
    const entries = horizon === Infinity ? outline : outline.filter(reached);
    const here = entries.findLast((entry) => entry.variation === variation && entry.step <= step);
    if (outline === this.outline && here === this.here && entries.length === this.element.childElementCount) return;
    Object.assign(this, { outline, here });
    const rows = entries.map((entry) => this.row(entry));
    this.element.replaceChildren(...rows);
    const current = rows[entries.indexOf(here)];
    if (current) this.element.scrollTop = current.offsetTop - this.element.clientHeight / 2;
  }

  row(entry) {
    const look = { class: "gl-entry", "aria-current": entry === this.here && "step", title: entry.label };
    const row = button(glyph(entry.branch ? FORK : RIBBON), () => this.go(entry), look);
    row.append(html("bdi", {}, entry.label), html("small", {}, String(entry.step)));
    row.style.setProperty("--gl-depth", Math.min(entry.depth + 1 - Boolean(entry.branch), 5) - 1);
    row.dataset.kind = entry.branch ? "variation" : "bookmark";
    return row;
  }
}
