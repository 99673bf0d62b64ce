// Shows the page that the address names after its #, so that moving about never loads Python again.
import { html } from "./dom.js";
import { action, announce, bar, logo } from "./frame.js";
import { homePage, rulesPage } from "./home.js";
import { MyGames, openFile } from "./my-games.js";
import { NewGame, isBox, openBox } from "./new-game.js";
import { Page } from "./page.js";
import { python } from "./python.js";
import { card, home, lang, say } from "./site.js";
import { store } from "./store.js";
import { TeachersPage } from "./teachers.js";
import { downloadWork } from "./work-file.js";

// Milliseconds from Python's start until the rest of the site is fetched, for use offline.
const SETTLED = 5000;

let shown;
let homeScroll = 0;

function pageAt(hash) {
  const [path, query] = hash.slice(2).split("?");
  const [kind, written = ""] = path.split("/");
  const name = new URLSearchParams(`name=${written}`).get("name");
  if (!kind) return { element: homePage(), isHome: true };
  if (kind === "rules" && card("play", name)) return rulesPage(name);
  if (kind === "teachers") return new TeachersPage();
  if (kind === "learn" && card("play", name)?.guided) return Object.assign(new Page(kind, name), { title: card("play", name).title });
  if (kind === "new" && card("play", name)) return new NewGame(name);
  if (kind === "work") return Object.assign(new MyGames(), { title: say("My games") });
  if (kind === "game" || card(kind, name)) return Object.assign(new Page(kind, name, new URLSearchParams(query).get("against")), { title: card(kind, name)?.title });
  const refusal = html("main", { class: "app-wait" }, logo(), html("h1", {}, say("There is no such page.")));
  return { element: html("div", { class: "app-page" }, bar(), refusal) };
}

function sayBroken() {
  const text = say("Part of the site could not be loaded. Check your connection, then load it again.");
  announce("broken", text, action(say("Load again"), () => location.reload()));
}

async function show() {
  if (shown?.isHome) homeScroll = scrollY;
  shown?.close?.();
  announce("news");
  document.documentElement.lang = lang;
  shown = pageAt(location.hash);
  document.title = [shown.title, "Ghoulash Lab"].filter(Boolean).join(" · ");
  document.getElementById("view").replaceChildren(shown.element);
  scrollTo(0, shown.isHome ? homeScroll : 0);
  try {
    await shown.open?.();
  } catch (error) {
    console.error(error);
    sayBroken();
  }
}

store.addEventListener("change", () => {
  const text = {
    barred: say("This browser does not let the site save your work. Download it before you leave."),
    full: say("This browser has no room to save your work. Download it before you leave, or delete some old games."),
    newer: say("A later version of this site has saved work here. Load the page again to see it."),
  }[store.trouble];
  announce("storage", text, action(say("Download all my work"), downloadWork));
});
python.addEventListener("change", () => python.broken && sayBroken());
addEventListener("beforeunload", (event) => store.trouble && store.unsaved.size && event.preventDefault());
addEventListener("hashchange", show);
addEventListener("reopen", show);
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", async (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  if (await shown.drop?.(files)) return;
  if (files.some(({ name }) => isBox(name))) openBox(files);
  else openFile(files[0]);
});

history.scrollRestoration = "manual";
show();
store.inTurn(() => {});
// Python boots while the visitor chooses, unless they have asked the browser to save data.
if (!navigator.connection?.saveData) python.start();

// Plain http has no service worker. Its downloads wait until they cannot slow the first page.
const goOffline = () => navigator.serviceWorker?.register(new URL("offline.js", home)).catch(() => {});
python.ready.then(() => setTimeout(goOffline, SETTLED));
