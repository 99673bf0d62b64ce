// "For teachers": papers to print, and the class's choices to test. Students can open it too.
import { html } from "./dom.js";
import { Page } from "./page.js";
import { say } from "./site.js";

const SHEET = /\.(csv|tsv|ods|xls[xmb]?)$/i;
// A sheet that was dropped on another page.
let waiting;

function handOver(file) {
  const chooser = document.querySelector(".gl-collect input[type=file]");
  chooser?.dispatchEvent(new CustomEvent("dropped", { detail: file }));
  return Boolean(chooser);
}

// False if the file is no class sheet. On this page a text file is one too: a saved chat.
export function openSheet(file) {
  const isHere = location.hash.startsWith("#/teachers");
  if (!SHEET.test(file.name) && !(isHere && /\.txt$/i.test(file.name))) return false;
  if (!handOver(file)) [waiting, location.hash] = [file, "/teachers"];
  return true;
}

export class TeachersPage extends Page {
  title = say("For teachers");

  constructor() {
    super("teachers", "class");
    const intro = say("Print worksheets for a lesson, and find out whether your class chooses at random. Nothing that you paste or open leaves this browser.");
    this.main.append(html("div", { class: "app-prose" }, html("h1", {}, this.title), html("p", {}, intro)));
  }

  async show(...widget) {
    await super.show(...widget);
    if (waiting && handOver(waiting)) waiting = undefined;
  }
}
