// Marks the sentence being spoken, and keeps it in sight unless the reader is busy elsewhere.
"use strict";

const HANDS_OFF_MILLISECONDS = 4000;

class Follower {
  constructor(transcript) {
    Object.assign(this, { transcript, sentences: [], scrolledAt: 0 });
    transcript.addEventListener("wheel", () => this.hold(), { passive: true });
    transcript.addEventListener("touchmove", () => this.hold(), { passive: true });
  }

  hold() {
    this.scrolledAt = Date.now();
  }

  release() {
    this.scrolledAt = 0;
  }

  clear() {
    this.sentences = [];
  }

  add(start, end, node) {
    if (start !== null) this.sentences.push({ start, end, node });
  }

  follow(seconds, scrolls = true) {
    // Players seek to the nearest frame, which may be just short of the sentence.
    const now = this.sentences.findLast(({ start, end }) => start <= seconds + 0.05 && seconds <= end)?.node;
    if (!now || now === this.spoken) return;
    this.spoken?.classList.remove("spoken");
    now.classList.add("spoken");
    this.spoken = now;
    const busy = Date.now() - this.scrolledAt < HANDS_OFF_MILLISECONDS || this.transcript.querySelector("form");
    if (scrolls && !busy) now.scrollIntoView({ block: "nearest" });
  }
}
