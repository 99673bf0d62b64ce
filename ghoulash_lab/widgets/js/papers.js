// Worksheets, their key and the paper charts: chosen here, made by Python, and printed by the browser.
import { button, html, setText } from "./dom.js";
import { Shell } from "./shell.js";
import { say } from "./words.js";

// A page with its margins, in pixels.
const PAGE_WIDTH = 782;

export default {
  render({ model, el }) {
    const opening = model.get("_opening");
    const shell = new Shell(el, "gl-exercise gl-papers", model.get("_theme"));
    const ask = (type) => () => {
      shell.notify();
      // What is on show must never pass for what is now chosen.
      preview.hidden = true;
      model.send({ type, lesson: Number(lesson.value), students: Number(students.value), secret: secret.value });
    };
    const onchange = ask("choose");
    const lesson = html("select", { onchange }, ...opening.lessons.map((title, place) => html("option", { value: place + 1 }, title)));
    const students = html("input", { type: "number", min: 1, max: opening.most, onchange });
    const secret = html("input", { type: "text", size: 16, maxlength: 40, autocomplete: "off", spellcheck: "false", onchange });
    const earlier = html("p", { class: "gl-aside" });
    const field = (label, input) => html("label", { class: "gl-blank" }, label, input);
    const papers = { sheets: say("Worksheets"), key: say("Their key"), charts: say("Paper charts") };
    const makers = Object.entries(papers).map(([type, label]) => button(label, ask(type), { class: `gl-button ${type === "sheets" ? "gl-primary" : ""}` }));
    const about = html("p", { role: "status" });
    const pages = html("div", { class: "gl-pages" });
    const print = button(say("Print"), () => window.print(), { class: "gl-button gl-primary" });
    const preview = html("div", { class: "gl-pile gl-printout", hidden: true }, html("div", { class: "gl-line" }, about, print), pages);
    shell.root.setAttribute("aria-label", say("Print for a class"));
    shell.root.append(
      html("h3", { class: "gl-title" }, say("Print for a class")),
      html("p", {}, say("Each student gets a worksheet with other numbers. The paper charts are House Hunter, to play in pairs.")),
      html("div", { class: "gl-line gl-blanks" }, field(say("Lesson"), lesson), field(say("Students"), students)),
      html("div", { class: "gl-line" }, ...makers),
      shell.notice,
      html(
        "details",
        {},
        html("summary", {}, say("Your secret, which keeps the key from students")),
        html(
          "div",
          { class: "gl-pile" },
          html("p", {}, say("Your first worksheets come with a secret, which stays in this browser and is printed on the key. Only that secret gives their key. Type it here to go on from another device.")),
          html("div", { class: "gl-line gl-blanks" }, field(say("Secret"), secret), button(say("New secret, for other sheets"), ask("new secret"))),
          earlier,
          html("p", { class: "gl-aside" }, say("The sheets are for practice, and not for exams: a student who makes sheets of their own will meet some of the same questions. On a shared computer, press Clear all under My games before you leave.")),
        ),
      ),
      preview,
    );
    const show = (state) => {
      if (lesson !== document.activeElement) lesson.value = state.lesson;
      if (students !== document.activeElement) students.value = state.students;
      secret.value = state.secrets.at(-1) ?? "";
      earlier.hidden = state.secrets.length < 2;
      setText(earlier, say("Earlier secrets: {secrets}", { secrets: state.secrets.slice(0, -1).reverse().join(", ") }));
      preview.hidden = !state.pages;
      // Python has escaped all the text in it.
      pages.innerHTML = state.pages ?? "";
      if (!state.pages) return;
      const notes = {
        sheets: say("One page for each student. This is the first."),
        key: say("A table of answers, and then each sheet's working. Keep it from the class."),
        charts: say("Two pages for each player. This is the first."),
      };
      setText(about, notes[state.paper]);
      print.focus({ preventScroll: true });
      preview.firstChild.scrollIntoView({ block: "nearest" });
    };
    const listener = (message) => (message.type === "state" ? show(message) : shell.notify(message.text, message.error));
    const ruler = new ResizeObserver(() => pages.style.setProperty("--gl-fit", Math.min(1, pages.clientWidth / PAGE_WIDTH)));
    ruler.observe(pages);
    show(opening);
    model.on("msg:custom", listener);
    return () => {
      model.off("msg:custom", listener);
      ruler.disconnect();
      shell.close();
    };
  },
};
