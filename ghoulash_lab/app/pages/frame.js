// What stands around every page: the bar, the choice of language, and alerts.
import { html, setText } from "./dom.js";
import { address, lang, say, site, speak } from "./site.js";
import { store } from "./store.js";

export function action(label, onclick, more = "") {
  return html("button", { type: "button", class: `app-button ${more}`, onclick }, label);
}

export function logo() {
  return html("img", { src: address("pages", "logo.svg"), alt: "" });
}

export function languages() {
  const link = ([code, { name }]) => {
    const onclick = (event) => {
      event.preventDefault();
      speak(code);
      dispatchEvent(new Event("reopen"));
    };
    const attributes = { href: `?lang=${code}`, lang: code, "aria-label": name, "aria-current": code === lang && "true", onclick };
    return html("a", attributes, html("span", { class: "app-long" }, name), html("span", { class: "app-short" }, code.toUpperCase()));
  };
  return html("nav", { class: "app-languages", "aria-label": say("Language") }, ...Object.entries(site.languages).map(link));
}

export function myWork() {
  return html("a", { class: "app-button", href: "#/work" }, say("My games"));
}

const status = html("span", { class: "app-status" });
let wrote = false;
store.addEventListener("change", () => {
  wrote ||= store.pending > 0;
  status.dataset.state = store.trouble ? "lost" : store.pending ? "saving" : "kept";
  setText(status, store.trouble ? say("Not saved") : wrote ? say("Saved in this browser") : "");
});

export function bar(...more) {
  wrote = false;
  store.report();
  const back = html("a", { class: "app-button", href: "#/" }, `← ${say("Home")}`);
  const brand = html("span", { class: "app-brand" }, logo(), "Ghoulash Lab");
  return html("header", { class: "app-bar" }, back, brand, status, ...more, languages());
}

// One alert for each `topic`. With no text, it goes.
const alerts = new Map();
export function announce(topic, text, ...buttons) {
  if (alerts.get(topic)?.firstChild.textContent === text) return;
  alerts.get(topic)?.remove();
  alerts.delete(topic);
  if (!text) return;
  alerts.set(topic, html("div", { class: `app-alert app-${topic}`, role: "alert" }, html("p", {}, text), ...buttons));
  document.getElementById("alerts").append(alerts.get(topic));
}

export function notify(text) {
  announce("news", text, action(say("Dismiss"), () => announce("news")));
}

// A file's bytes in base64, as Python takes them.
export async function encoded(file) {
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(file));
  return reader.result.split(",")[1] ?? "";
}

export function offer(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { download: name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
