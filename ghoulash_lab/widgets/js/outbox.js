// Sends one request at a time. Slider moves made while one is out merge into the latest.
// A request with no answer is sent again, under the same id, so that Python acts on it only once.

const PATIENCE = 2500;
const LONGEST_WAIT = 20000;

export class Outbox {
  waiting = [];
  out = null;
  // Every view of a widget hears every answer, so each marks its own requests.
  mark = Math.random().toString(36).slice(2);
  sent = 0;

  // `worry` is called each time that an answer is overdue.
  constructor(send, worry) {
    this.send = send;
    this.worry = worry;
  }

  post(request) {
    const last = this.waiting.at(-1);
    if (request.values && last?.values) Object.assign(last.values, request.values);
    else this.waiting.push(request);
    if (!this.out) this.next();
  }

  next() {
    this.close();
    this.out = this.waiting.shift() ?? null;
    if (!this.out) return;
    this.out.id = `${this.mark} ${++this.sent}`;
    this.insist(PATIENCE);
  }

  insist(wait) {
    this.timer = setTimeout(() => {
      this.worry();
      this.out.again = true;
      this.insist(Math.min(2 * wait, LONGEST_WAIT));
    }, wait);
    this.send(this.out);
  }

  close() {
    clearTimeout(this.timer);
  }

  answered(id) {
    if (this.out && id === this.out.id) this.next();
  }

  holds(name) {
    return [this.out, ...this.waiting].some((request) => request?.values?.[name] !== undefined);
  }
}
