// Changes on their way to the server. Each stays in the browser until the server has it on disk.
"use strict";

const OUTBOX_VERSION = 1;
const SAVED_KEPT = 50;
const TAB = crypto.randomUUID();
const outbox = new Store("outbox", OUTBOX_VERSION);
const awaitingOutcome = new Map();
const recentlySaved = [];
let isSending = false;
let sendingTrouble = null;

// The browser lets go of it when the tab closes, and another tab then sends what is left.
navigator.locks.request(TAB, () => new Promise(() => {}));

const unsent = () => outbox.all().filter((record) => record.catalogue === catalogue.key && !record.refusal);
const ownUnsent = () => unsent().filter(({ tab }) => tab === TAB);

// `body` has `requests`, `undo` or `glossary`, and `words` describe it.
// `outcome` comes once the server has answered, and is null if it refused.
function submit(body, words) {
  const record = outbox.add({ catalogue: catalogue.key, catalogueName: catalogue.name, tab: TAB, body, words });
  const outcome = new Promise((resolve) => awaitingOutcome.set(record.key, resolve));
  view.draw();
  showSaveStatus();
  sendAll();
  return { change: record.key, outcome };
}

// The requests that an answer from the server, asked for at `askedAt`, may not show yet.
function requestsSince(askedAt) {
  const records = [...recentlySaved.filter(({ savedAt }) => savedAt > askedAt), ...ownUnsent()];
  const undone = new Set();
  for (const { key, body } of records.toReversed()) if (!undone.has(key)) undone.add(body.undo);
  return records.filter(({ key }) => !undone.has(key)).flatMap(({ body, savedAt }) => (
    (body.requests ?? []).map((request) => ({ ...request, unsaved: !savedAt }))
  ));
}

async function nextToSend() {
  const living = (await navigator.locks.query()).held.map((lock) => lock.name);
  for (const record of unsent()) {
    if (record.tab !== TAB && !living.includes(record.tab)) outbox.put({ ...record, tab: TAB });
  }
  return ownUnsent()[0];
}

// One at a time, since a change may build on the one before.
async function sendAll() {
  if (isSending) return;
  isSending = true;
  try {
    for (let record = await nextToSend(); record; record = await nextToSend()) await send(record);
    sendingTrouble = null;
  } catch (error) {
    sendingTrouble = ifRefused((refusal) => refusal.message)(error);
  } finally {
    isSending = false;
    showSaveStatus();
  }
}

// The change is named by its key, so the server makes it once however often it is sent.
async function send(record) {
  const outcome = await post("changes", { ...record.body, catalogue: record.catalogue, change: record.key }).catch(ifRefused((refusal) => {
    if (refusal.mayPass) throw refusal;
    outbox.put({ ...record, refusal: refusal.message });
    return null;
  }));
  sendingTrouble = null;
  if (outcome) outbox.remove(record);
  if (outcome && !outcome.conflicts.length) recentlySaved.push({ ...record, savedAt: performance.now() });
  recentlySaved.splice(0, recentlySaved.length - SAVED_KEPT);
  reportOutcome(record, outcome);
  settle(record, outcome);
}

function settle(record, outcome) {
  awaitingOutcome.get(record.key)?.(outcome);
  awaitingOutcome.delete(record.key);
  if (!outcome?.applied) forgetStep(record.key);
  refresh();
  showSaveStatus();
}

function discard(record) {
  outbox.remove(record);
  settle(record, null);
  view.draw();
}

function sendAgain(record) {
  outbox.put({ ...record, catalogue: catalogue.key, tab: TAB, refusal: undefined });
  showSaveStatus();
  sendAll();
}

// What the browser refused to store would be lost with the tab.
addEventListener("beforeunload", (event) => outbox.unstored.size && event.preventDefault());
