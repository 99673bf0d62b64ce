// The board's line to the kernel. It knows which requests are unanswered, and when a message was lost.

// Milliseconds of silence before it asks again: at first, and at most.
const FIRST_PING = 2500;
const LAST_PING = 30000;

export class Link {
  // Every view of a board hears every receipt, so each marks its own requests.
  mark = Math.random().toString(36).slice(2);
  sent = 0;
  answered = 0;
  heard = null;

  constructor(model) {
    this.model = model;
  }

  get waiting() {
    return this.answered < this.sent;
  }

  // Returns the request's number. The kernel answers in order, with a receipt for each.
  post(request, pause = FIRST_PING) {
    clearTimeout(this.pinger);
    this.pinger = setTimeout(() => this.post({ type: "ping" }, Math.min(2 * pause, LAST_PING)), pause);
    this.tell({ ...request, id: [this.mark, ++this.sent] });
    return this.sent;
  }

  tell(request) {
    try {
      this.model.send(request);
    } catch {
      // With the kernel gone, a host may throw. That is one more request with no receipt.
    }
  }

  // Whether a message went missing before this one.
  missed({ number }) {
    if (number === undefined) return false;
    const gap = this.heard !== null && number !== this.heard + 1;
    this.heard = number;
    return gap;
  }

  // The number of our request that a receipt is for, or 0 if it is another view's.
  receive({ id: [mark, number] }) {
    if (mark !== this.mark) return 0;
    this.answered = number;
    if (!this.waiting) clearTimeout(this.pinger);
    return number;
  }

  close() {
    clearTimeout(this.pinger);
  }
}
