// What the builder wrote into the page: where the files are, and the menu and words of each language.
export const site = JSON.parse(document.getElementById("site").textContent);

// The site's own address. Two sites on one host keep their visitors' work apart by it.
export const home = new URL(".", location.href);
const CHOICE = `ghoulash-lab language ${home.pathname}`;

function chosen() {
  try {
    return localStorage.getItem(CHOICE);
  } catch {}
}

const asked = new URLSearchParams(location.search).get("lang");
export let lang = [asked, chosen(), site.lang].find((each) => Object.hasOwn(site.languages, each));

export function speak(language) {
  lang = language;
  history.replaceState(history.state, "", `?lang=${lang}${location.hash}`);
  try {
    localStorage.setItem(CHOICE, lang);
  } catch {}
}

export function menu(kind) {
  return site.languages[lang].menu[kind];
}

export function card(kind, name) {
  const { menu } = site.languages[lang];
  return Object.hasOwn(menu, kind) && Object.hasOwn(menu[kind], name) ? menu[kind][name] : undefined;
}

export function address(part, file) {
  return new URL(site.folders[part] + file, home).href;
}

// The template must be a literal in double quotes, so that Python can find it.
export function say(template, values = {}) {
  return (site.languages[lang].words[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
