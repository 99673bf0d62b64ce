// The live overlay, and the pop-out window. It shows what it is sent, and keeps the last picture.
import { onAir } from "./air.js";
import { Film } from "./film.js";
import { Picture } from "./picture.js";

// Milliseconds between a window's calls to its board, which may have been loaded again.
const CALL = 500;
const SHOWN = "ghoulash-lab window";

const look = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const picture = new Picture();
const root = onAir(picture);
let waiting = [];
let timer = null;

function showNext() {
  clearTimeout(timer);
  timer = null;
  if (!waiting.length) return;
  const message = waiting.shift();
  const film = new Film();
  film.append(message);
  const { size, step, pause } = film.frames[0];
  picture.show(size, film.spritesAt(0), step === Number(root.dataset.step) + 1);
  Object.assign(root.dataset, { step, theme: message.theme });
  timer = setTimeout(showNext, pause);
}

function hear(message) {
  if (message.paced && timer !== null) return void waiting.push(message);
  waiting = [message];
  showNext();
}

function followServer() {
  const events = new EventSource("events");
  events.onmessage = ({ data }) => {
    if (data !== "null") return hear(JSON.parse(data));
    events.close();
    root.remove();
  };
}

// Only the tab that opened this window is heard. A browser may refuse its storage.
function followOpener() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(SHOWN));
    if (kept.hash === location.hash) hear(kept.message);
  } catch {}
  addEventListener("message", ({ source, origin, data: message }) => {
    if (source !== opener || origin !== location.origin || !message?.frames) return;
    hear(message);
    try {
      sessionStorage.setItem(SHOWN, JSON.stringify({ hash: location.hash, message }));
    } catch {}
  });
  const call = { look, key: Math.random().toString(36).slice(2) };
  const ask = () => opener?.postMessage({ ghoulash: call }, location.origin);
  ask();
  setInterval(ask, CALL);
}

if (look.title) document.title = look.title;
Object.assign(root.dataset, { background: look.background ?? "", theme: look.theme === "light" ? "light" : "dark" });
addEventListener("hashchange", () => location.reload());
if (look.layout) followOpener();
else followServer();
