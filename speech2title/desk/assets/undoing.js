// Undo and redo of this tab's changes, and any recording's history.
"use strict";

const STEPS_VERSION = 1;
const STEPS_KEPT = 200;

// A step is { change, words, url }. They outlast a reload.
let steps = { undo: [], redo: [] };

const stepsKey = () => `speech2title:steps:${STEPS_VERSION}:${catalogue.key}`;

function loadSteps() {
  try {
    steps = JSON.parse(sessionStorage.getItem(stepsKey())) ?? steps;
  } catch {
    // With no storage, there is still each recording's history.
  }
  keepSteps(steps);
}

function keepSteps({ undo, redo }) {
  steps = { undo: undo.slice(-STEPS_KEPT), redo };
  Object.assign(byId("undo"), { disabled: !undo.length, title: undo.at(-1)?.words ?? "" });
  try {
    sessionStorage.setItem(stepsKey(), JSON.stringify(steps));
  } catch {
    // They are then kept only until a reload.
  }
}

function forgetStep(change) {
  const without = (some) => some.filter((step) => step.change !== change);
  keepSteps({ undo: without(steps.undo), redo: without(steps.redo) });
}

// A change that the Undo button can take back. Gives its outcome.
function change(body, words) {
  notify();
  const { change, outcome } = submit(body, words);
  keepSteps({ undo: [...steps.undo, { change, words, url: location.pathname + location.search }], redo: [] });
  return outcome;
}

// To redo is to undo the undo. Either goes back to where the change was made.
async function reverse(from, to) {
  closeEditor();
  const step = steps[from].at(-1);
  if (!step) return;
  const words = `${label(from)}: ${step.words}`;
  const { change, outcome } = submit({ undo: step.change }, words);
  keepSteps({ [from]: steps[from].slice(0, -1), [to]: [...steps[to], { ...step, change }] });
  const url = location.href;
  if (!(await outcome)?.applied) return;
  tell(words);
  if (url === location.href && !openEditor) go(step.url, { replace: step.url.split("?")[0] === location.pathname });
}

const undo = () => reverse("undo", "redo");
const redo = () => reverse("redo", "undo");
byId("undo").onclick = undo;

function historyLine({ change: target, time, undone, edits, action, conflict, value, was }) {
  const what = label(Object.hasOwn(LABELS, action) ? action : "correct");
  const words = `${what}${value ? `: ${shownValue(action, value)}` : ""}${edits > 1 ? ` ${label("andMore", edits - 1)}` : ""}`;
  const undoIt = () => {
    byId("dialog").close();
    change({ undo: target }, `${label("undo")}: ${words}`);
  };
  return element(
    "li", { className: undone ? "undone" : "" },
    element("span", {}, words, element("small", {}, [
      time && new Date(time).toLocaleString(), was && was !== value && label("was", shownValue(action, was)), conflict && label("notApplied"),
    ].filter(Boolean).join(" · "))),
    undone ? element("small", {}, label("undone")) : button(label("undo"), undoIt),
  );
}

function showHistory(history) {
  const lines = history.filter(({ action }) => action !== "undo").map(historyLine);
  showDialog(label("history"), lines.length ? element("ul", { className: "history" }, ...lines) : element("p", {}, label("noChanges")));
}
