// Says what is saved, and keeps what isn't on the screen.
"use strict";

let lastOutcome = { state: "idle", words: "" };

function reportOutcome(record, outcome) {
  const isSaved = outcome && !outcome.conflicts.length;
  lastOutcome = { state: isSaved ? "saved" : "notApplied", words: record.words };
  if (outcome?.conflicts.length) {
    const reasons = new Set(outcome.conflicts.map(({ reason }) => translated(reason)));
    tell(element("b", {}, label("changedElsewhere")), " ", [...reasons].join(" · "));
  }
}

function showSaveStatus() {
  const waiting = ownUnsent();
  const state = !waiting.length ? lastOutcome.state : sendingTrouble ? "waiting" : "saving";
  const status = byId("saving");
  const text = label(state, waiting.length);
  if (status.textContent !== text) status.textContent = text;
  status.dataset.state = state;
  status.title = waiting.length ? "" : lastOutcome.words;
  const listed = outbox.all().filter((record) => record.refusal || record.catalogue !== catalogue.key || sendingTrouble);
  redraw(byId("unsent"), listed, unsentLine);
  byId("unsent").hidden = !listed.length;
  showTrouble();
}

function unsentLine(record) {
  const isForeign = record.catalogue !== catalogue.key;
  const reason = record.refusal ?? (isForeign && label("ofAnotherCatalogue", record.catalogueName));
  return element(
    "li", {}, element("b", {}, label("notSaved")), " ", record.words, reason && ` — ${reason}`, " ",
    reason && button(label(isForeign ? "sendHere" : "tryAgain"), () => sendAgain(record)),
    button(label("discard"), () => discard(record)),
  );
}
