// The pages that need no Python: the home page, with a card for everything, and each game's rules.
import { html } from "./dom.js";
import { bar, languages, logo, myWork } from "./frame.js";
import { address, card, lang, menu, say } from "./site.js";

export function picture(kind, name) {
  const file = (theme) => address("package", `${lang}/${kind}-${name}-${theme}.svg`);
  const dark = html("source", { srcset: file("dark"), media: "(prefers-color-scheme: dark)" });
  const image = html("img", { alt: "", loading: "lazy" });
  const both = html("picture", {}, dark, image);
  image.src = file("light");
  return both;
}

const learn = (name) => (card("play", name).guided ? html("a", { class: "app-button app-learn", href: `#/learn/${name}` }, say("Learn by playing")) : "");

function game([name, { title, line, against }]) {
  const options = Object.entries(against).map(([value, label]) => html("option", { value }, label));
  const opponent = html("select", { "aria-label": say("Opponent") }, ...options);
  const place = `ghoulash-lab opponent ${name}`;
  try {
    if (Object.hasOwn(against, localStorage.getItem(place))) opponent.value = localStorage.getItem(place);
    opponent.onchange = () => localStorage.setItem(place, opponent.value);
  } catch {}
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = `/play/${name}${options.length ? `?against=${opponent.value}` : ""}`;
  };
  const rules = html("a", { href: `#/rules/${name}` }, say("How to play"));
  const setUp = html("a", { href: `#/new/${name}` }, say("Set up a game"));
  const start = html("div", { class: "app-start" }, options.length ? opponent : "", html("button", { class: "app-button app-primary" }, say("Play now")));
  return html("form", { class: "app-card", "aria-label": title, onsubmit }, picture("play", name), html("h3", {}, title), html("p", {}, line, " · ", rules, " · ", setUp), learn(name), start);
}

function link(kind, name, first, { title, line }) {
  return html("a", { class: "app-card", href: `#/${kind}/${encodeURIComponent(name)}` }, first, html("h3", {}, title), line ? html("p", {}, line) : "");
}

const lesson = ([name, card]) => link("lesson", name, html("b", {}, parseInt(name, 10)), card);
const pictured = (kind) => ([name, card]) => link(kind, name, picture(kind, name), card);

export function rulesPage(name) {
  const main = html("main");
  const play = html("a", { class: "app-button app-primary", href: `#/play/${name}` }, say("Play now"));
  // Python has escaped all the text in it.
  const open = async () => (main.innerHTML = await (await fetch(address("package", `${lang}/rules-${name}.json`))).json());
  return { element: html("div", { class: "app-page app-rules" }, bar(play), learn(name), main), open, title: say("How to play") };
}

export function homePage() {
  const parts = [
    ["play", say("Play a game"), say("Stuck? Press Hint. Your games are saved as you play."), game, ""],
    ["lesson", say("Take a lesson"), say("Play, predict, simulate, then work it out."), lesson, "app-lessons"],
    ["explore", say("Explore the odds"), say("Move a slider, and watch the chances change."), pictured("explore"), "app-small"],
    ["watch", say("Watch a replay"), say("Step through a recorded game, move by move."), pictured("watch"), "app-small"],
  ].filter(([kind]) => Object.keys(menu(kind)).length);
  const own = html("a", { href: "#/work" }, say("Open a replay or a transcript of your own"));
  const sections = parts.map(([kind, title, line, card, look]) => {
    const cards = html("div", { class: `app-cards ${look}` }, ...Object.entries(menu(kind)).map(card));
    return html("section", { "aria-label": title }, html("h2", {}, title), html("p", {}, line, " ", kind === "watch" ? own : ""), cards);
  });
  const jumps = parts.map(([, title], index) => html("button", { type: "button", onclick: () => sections[index].scrollIntoView() }, title));
  const intro = say("Hunt Ghouls against a bot or a friend, watch a game move by move, and see what the chances really are.");
  const welcome = html("div", {}, html("h1", {}, say("Play the game. Work out the odds.")), html("p", {}, intro), html("nav", {}, ...jumps, html("a", { href: "#/teachers" }, say("For teachers"))));
  const top = html("div", { class: "app-bar" }, html("span", { class: "app-brand" }, "Ghoulash Lab"), myWork(), languages());
  const licences = html("a", { href: address("runtime", "licences.txt") }, say("Licences"));
  return html(
    "div",
    { class: "app-home" },
    html("header", { class: "app-hero" }, top, html("div", { class: "app-welcome" }, welcome, logo())),
    html("main", {}, ...sections, html("p", {}, say("Everything runs in your browser, and nothing is sent anywhere."), " ", lang === "en" ? "" : `${say("An AI model translated this from English.")} `, licences)),
  );
}
