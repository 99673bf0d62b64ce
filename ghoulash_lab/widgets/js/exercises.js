// A prediction, a derivation, practice questions, or a box for the class's codes. The kernel does the marking.
import { button, html, setText } from "./dom.js";
import { Shell } from "./shell.js";
import { say } from "./words.js";

const SILENCE = 15000;

function form(className, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { class: className, onsubmit }, ...children);
}

function submitter(label) {
  return html("button", { type: "submit", class: "gl-button gl-primary" }, label);
}

function field(attributes) {
  return html("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
}

// Each of the three builds its part once, and returns the function that shows a state.
function prediction(body, send, opening) {
  const choose = () => (lock.disabled = false);
  const radios = opening.options.map(() => html("input", { type: "radio", name: "option", onchange: choose }));
  const notes = opening.options.map(() => html("b"));
  const labels = opening.options.map((option, place) =>
    html("label", { class: "gl-guess" }, radios[place], html("span", {}, option), notes[place]),
  );
  const lock = submitter(say("Lock it in"));
  lock.disabled = true;
  const reveal = button(say("Show the answer"), () => send({ type: "reveal" }));
  const said = html("p", { class: "gl-said", role: "status" });
  const group = html("div", { class: "gl-guesses", role: "radiogroup", "aria-label": opening.lead }, ...labels);
  const submit = () => send({ type: "lock", option: radios.findIndex((radio) => radio.checked) });
  body.append(form("gl-pile", submit, group, said, html("div", { class: "gl-line" }, lock, reveal)));
  return ({ locked, right, reason }) => {
    const open = locked === null;
    radios.forEach((radio, place) => {
      radio.disabled = !open;
      if (!open) radio.checked = place === locked;
      labels[place].classList.toggle("gl-true", place === right);
      setText(notes[place], place === right ? say("✓ The answer") : place === locked ? say("Your prediction") : "");
    });
    lock.hidden = !open;
    reveal.hidden = open || right !== null;
    const waiting = say("Locked in. Do the next steps, and then come back to compare.");
    const outcome = locked === right ? say("You predicted it.") : say("A surprise, then.");
    setText(said, open ? "" : right === null ? waiting : `${outcome} ${reason}`);
  };
}

function practice(body, send, opening) {
  let dealt = null;
  // The questions follow the code as it is typed, so the two never differ.
  const deal = () => send({ type: "code", code: code.value });
  const code = field({ size: 8, maxlength: 40, oninput: deal, onchange: deal });
  const score = html("b", { class: "gl-score" });
  const rows = opening.questions.map((_, place) => {
    const text = html("p");
    const input = field({ "aria-label": say("Answer to question {number}", { number: place + 1 }) });
    const check = submitter(say("Check"));
    const said = html("p", { class: "gl-said", role: "status" });
    const submit = () => send({ type: "answer", place, text: input.value, code: code.value });
    const task = form("gl-pile", submit, text, html("div", { class: "gl-line" }, input, check), said);
    return { text, input, check, said, marked: "", item: html("li", {}, task) };
  });
  const label = html("label", { class: "gl-line" }, say("Your code, if you have one"), code);
  // Any text is some sheet's code, so a slip cannot be refused.
  const caution = html("p", { class: "gl-aside" }, say("If these are not the questions on your worksheet, check the code."));
  body.append(
    opening.kind === "derive" ? score : form("gl-line", deal, label, score),
    caution,
    html("ol", {}, ...rows.map((row) => row.item)),
    html("p", { class: "gl-aside" }, say("Type a fraction, a decimal or a percentage, with at least two significant digits.")),
  );
  return (state) => {
    const fresh = state.code !== dealt;
    dealt = state.code;
    caution.hidden = !dealt;
    if (!code.matches(":focus")) code.value = dealt;
    state.questions.forEach(({ text, typed = "", right = false, said = "" }, place) => {
      const row = rows[place];
      // What was marked goes and comes with its sheet. What is not yet checked stays.
      if (right || (fresh && row.input.value === row.marked)) row.input.value = typed;
      row.marked = typed;
      row.input.readOnly = row.check.hidden = right;
      row.item.classList.toggle("gl-true", right);
      setText(row.text, text);
      setText(row.said, said);
    });
    const right = state.questions.filter((question) => question.right).length;
    setText(score, say("{right} of {all} right", { right, all: rows.length }));
  };
}

function collection(body, send, opening) {
  const pasted = html("textarea", { rows: 6, spellcheck: "false", "aria-label": opening.title });
  const sample = button(say("Try a made-up class"), () => send({ type: "sample" }));
  const open = (file) => {
    if (!file) return;
    body.scrollIntoView();
    // If this file is refused, the last verdict must not pass for its own.
    if (file.size > opening.most) return show({ refusal: say("That file is too large.") });
    show({});
    const reader = new FileReader();
    reader.onload = () => send({ type: "sheet", name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => show({ refusal: say("That file could not be read.") });
    reader.readAsDataURL(file);
    chooser.value = "";
  };
  // The site hands over a sheet that was dropped anywhere on its page.
  const chooser = html("input", { type: "file", hidden: true, onchange: () => open(chooser.files[0]), ondropped: ({ detail }) => open(detail) });
  const buttons = html("div", { class: "gl-line" }, submitter(say("Test for bias")), button(say("Open a class sheet"), () => chooser.click()), sample, chooser);
  const hint = html("p", { class: "gl-aside" }, say("A class sheet is a CSV file with a column of zones or codes, as a spreadsheet or a survey saves it."));
  const refused = html("p", { class: "gl-notice gl-error", role: "alert" });
  const picker = html("div");
  const pick = (headings, columns, sequences) => {
    const onchange = () => send({ type: "columns", columns: headings.filter((_, place) => boxes[place].checked), sequences: boxes.at(-1).checked });
    const boxes = [...headings.map((heading) => columns?.includes(heading)), sequences].map((on) => html("input", { type: "checkbox", checked: Boolean(on), onchange }));
    const labels = [...headings, say("A cell such as 314152 holds several choices")].map((text, place) => html("label", { class: "gl-column" }, boxes[place], text));
    return [html("b", {}, say("Tick each column that holds the choices")), ...labels];
  };
  const result = html("div", { class: "gl-pile", role: "status" });
  const submit = () => {
    result.replaceChildren();
    send({ type: "pool", text: pasted.value });
  };
  body.append(form("gl-pile", submit, pasted, buttons), hint, refused, picker, result);
  const show = ({ source, page, chart, refusal = "", notes = [], headings = [], columns, sequences }) => {
    // Boxes that are being ticked stay as they are.
    if (!headings.length) picker.replaceChildren();
    else if (!picker.firstChild) picker.append(...pick(headings, columns, sequences));
    picker.hidden = !headings.length;
    refused.hidden = !refusal;
    setText(refused, refusal);
    const said = (text) => html("p", { class: "gl-said" }, text);
    if (!page) return result.replaceChildren();
    const findings = html("div");
    // The kernel wrote this page from the counts alone. It holds nothing that was pasted.
    findings.innerHTML = page;
    const picture = html("img", { src: `data:image/svg+xml;base64,${chart}`, alt: say("How often each zone was chosen") });
    result.replaceChildren(html("b", {}, source), ...notes.map(said), findings, picture);
  };
  return show;
}

export default {
  render({ model, el }) {
    const opening = model.get("_opening");
    const shell = new Shell(el, `gl-exercise gl-${opening.kind}`, model.get("_theme"));
    shell.root.setAttribute("aria-label", opening.title);
    shell.onKey(() => false);
    shell.root.append(html("h3", { class: "gl-title" }, opening.title), html("p", { class: "gl-lead" }, opening.lead), shell.notice);
    let worry;
    const send = (request) => {
      clearTimeout(worry);
      worry = setTimeout(() => shell.notify(say("Still waiting for an answer. If none comes, start this page again.")), SILENCE);
      shell.notify();
      model.send(request);
    };
    const show = { predict: prediction, derive: practice, practise: practice, collect: collection }[opening.kind](shell.root, send, opening);
    const listener = (message) => {
      clearTimeout(worry);
      shell.notify(message.text, message.error);
      if (message.type === "state") shell.keepingFocus(() => show(message));
    };
    show(opening);
    model.on("msg:custom", listener);
    model.send({ type: "hello" });
    return () => {
      clearTimeout(worry);
      model.off("msg:custom", listener);
      shell.close();
    };
  },
};
