// The words that people read. Python fills in this table for any language but English.
const SPOKEN = { lang: "en", words: {} };

export const lang = SPOKEN.lang;

// The template must be a literal in double quotes, so that Python can find it.
export function say(template, values = {}) {
  return (SPOKEN.words[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// A number written the English way, such as "16.7%", as the language writes it.
export function figure(text) {
  return String(text).replace(/[,.%]/g, (mark) => SPOKEN.marks?.[mark] ?? mark);
}
