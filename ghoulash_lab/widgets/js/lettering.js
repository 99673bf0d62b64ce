// Keeps the words of a picture readable on a small screen, by setting the small ones larger.

// In pixels.
export const LEAST_TYPE = 12.05;
// Words that grow are narrowed to stay in their place, down to this share of their width.
const NARROWEST = 0.74;
// The width of an average letter that the drawings leave room for, as a share of its size.
const LETTER_ROOM = 0.52;
let ruler, family;

function drawnAs(text, top) {
  let scale = 1;
  for (let group = text.parentNode; group !== top; group = group.parentNode) {
    scale *= Number(group.getAttribute("transform")?.match(/scale\(([^)]+)/)?.[1] ?? 1);
  }
  const size = Number(text.getAttribute("font-size"));
  ruler ??= document.createElement("canvas").getContext("2d");
  family ||= getComputedStyle(text).fontFamily;
  ruler.font = `${text.getAttribute("font-weight") ?? 400} 100px ${family}`;
  return { scale, size, width: (ruler.measureText(text.textContent).width * size) / 100 };
}

// `least` is in the units of `top`. A word that would grow by more than `most` times is left out.
export function setLarger(top, least, most = Infinity) {
  for (const text of top.querySelectorAll("text")) {
    const { scale, size, width } = (text.drawn ??= drawnAs(text, top));
    const growth = Math.max(1, least / scale / size);
    const { length } = text.textContent;
    const room = Math.max(width, LETTER_ROOM * size * length, NARROWEST * width * growth);
    text.style.display = growth > most ? "none" : "";
    text.setAttribute("font-size", size * growth);
    // A figure stays in the middle of its disc.
    text.setAttribute("dy", size * (growth - 1) * (length > 2 ? 0.2 : 0.35));
    text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    if (length > 2 && room < width * growth) text.setAttribute("textLength", room);
    else text.removeAttribute("textLength");
  }
}
