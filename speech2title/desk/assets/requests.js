// The changes that can be asked for in one recording, and how they look until they are saved.
"use strict";

const KINDS = ["story", "headlines", "teaser", "advert", "weather", "traffic", "formula"];
const RESHAPING = ["split", "merge", "move_boundary", "set_kind"];

// Each request says what the person saw, so the server can tell if someone else has changed it.
class Requests {
  // `onReviewed` hears that a person has finished with a segment, and that it is saved.
  constructor(onReviewed) {
    Object.assign(this, { onReviewed, recording: null, lastSending: null });
  }

  // One click can leave a box, which saves it, and press a button that was drawn before that.
  storyNow(segment) {
    return (segmentsNow(this.recording).find(({ place }) => place === segment.place) ?? segment).story;
  }

  send(action, { place }, fields, words) {
    const { source, digest } = this.recording;
    this.lastSending = change({ requests: [{ action, source, digest, place, ...fields }] }, words);
    return this.lastSending;
  }

  async finish(segment, sending) {
    const outcome = await sending;
    if (outcome && !outcome.conflicts.length) this.onReviewed(segment);
  }

  accept(segment) {
    const { title, unreviewed } = this.storyNow(segment);
    if (unreviewed) this.send("accept", segment, { title }, `${label("accept")}: ${title}`);
    if (ownUnsent().length) this.finish(segment, this.lastSending);
    else this.onReviewed(segment);
  }

  retitle(segment, title) {
    if (title === this.storyNow(segment).title) this.accept(segment);
    else this.finish(segment, this.correct(segment, "title", title));
  }

  correct(segment, field, value, was = this.storyNow(segment)[field]) {
    return this.send("correct", segment, { field, value, was }, `${label(field)}: ${shownValue(field, value)}`);
  }

  dateAll(segment, value) {
    this.send("date_recording", segment, { value }, `${label("dateAll")}: ${value}`);
  }

  async mend(sentence, text) {
    const { source } = this.recording;
    const outcome = await this.send("mend", sentence, { text, was: sentence.text }, `${label("sentence")}: ${text}`);
    if (outcome?.mended_name) offerName(outcome.mended_name, source);
  }

  setKind(segment, kind) {
    const sending = this.send("set_kind", segment, { kind, was: segment.kind }, `${label("kind")}: ${label(kind)}`);
    if (kind !== "story") this.finish(segment, sending);
  }

  split(segment, at) {
    this.send("split", segment, { at }, `${label("split")}: ${segment.sentences[at].text}`);
  }

  merge(first, second) {
    this.send("merge", first, { next_place: second.place }, `${label("merge")}: ${nameOf(second)}`);
  }

  // `at` counts the sentences of both.
  moveBoundary(first, second, at) {
    const { text } = [...first.sentences, ...second.sentences][at];
    this.send("move_boundary", first, { next_place: second.place, at }, `${label("segments")}: ${text}`);
  }

  takeRejected(segment, { field, yours, current }) {
    if (field !== "text") this.correct(segment, field, yours, current);
    else this.mend(segment.sentences.find(({ text }) => text === current), yours);
  }

  dropRejected(segment, conflict) {
    if (conflict.is_whole_change) change({ undo: conflict.change }, `${label("keepCurrent")}: ${shownValue(conflict.field, conflict.current)}`);
    else this.correct(segment, conflict.field, conflict.current);
  }
}

const nameOf = (segment) => segment.story?.title ?? label(segment.kind);

// The recording's segments under the changes that the server's answer doesn't show yet.
function segmentsNow({ source, segments, askedAt }) {
  const shown = segments.map((segment) => ({ ...structuredClone(segment), unsaved: [] }));
  for (const request of requestsSince(askedAt).filter((own) => own.source === source)) {
    for (const segment of shown) layOver(segment, request);
  }
  return shown;
}

function layOver(segment, { action, place, next_place, unsaved, field, value, text }) {
  const set = (name, values) => {
    Object.assign(segment.story ?? {}, values);
    if (unsaved) segment.unsaved.push(name);
  };
  const sentence = action === "mend" && segment.sentences.find((own) => own.place === place);
  if (sentence) Object.assign(sentence, { text, unsaved });
  if (action === "date_recording") set("date", { date: value });
  if (![place, next_place].includes(segment.place)) return;
  if (RESHAPING.includes(action)) segment.isChanging = true;
  if (action === "accept") set("title", { status: "accepted", unreviewed: false });
  if (action === "correct") set(field, { [field]: value, ...(field === "title" && { status: "corrected", unreviewed: false }) });
}
