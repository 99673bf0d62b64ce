// The page's line to the worker. It boots once, and serves every page that is opened afterwards.
import { address, home, lang, site } from "./site.js";

class Python extends EventTarget {
  // Of its download. It is "broken" if a file cannot be had, or Python has crashed.
  percent = 0;
  broken = false;
  jobs = new Map();
  latest = 0;
  // For each message that Python has yet to finish with: what to call then.
  unfinished = [];
  // Settles once Python has finished with all that it was sent so far.
  finished = Promise.resolve();
  ready = new Promise((resolve) => (this.onReady = resolve));

  start() {
    if (this.worker) return;
    this.worker = new Worker(address("pages", "worker.js"), { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(JSON.parse(data));
    this.worker.onerror = () => this.hear({ type: "broken" });
    const { sizes, libraries } = site;
    this.worker.postMessage({ home: home.href, runtime: address("runtime", ""), pack: address("package", "python.bin"), sizes, libraries });
  }

  // `listener` hears all that comes of the message. Returns a function that sends more for the same job.
  ask(message, listener) {
    this.start();
    const heading = { job: ++this.latest, lang };
    // A page that was left still has its last work kept. It is forgotten once a later one is open.
    this.jobs.set(heading.job, { listener, opens: message.type === "open" });
    const send = (more) => {
      this.finished = new Promise((resolve) => this.unfinished.push(resolve));
      this.worker.postMessage({ ...more, ...heading });
    };
    send(message);
    return send;
  }

  hear(message) {
    if (message.type === "done") this.unfinished.shift()();
    if (message.job) {
      const { listener, opens } = this.jobs.get(message.job) ?? {};
      for (const job of this.jobs.keys()) if (opens && job < message.job) this.jobs.delete(job);
      return listener?.(message);
    }
    if (message.type === "ready") this.onReady();
    this.percent = message.percent ?? this.percent;
    this.broken ||= message.type === "broken";
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
