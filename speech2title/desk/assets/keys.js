// The keyboard. A shortcut is { keys, name, run }, and `name` is its label.
"use strict";

const KEY_NAMES = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", " ": "Space", Escape: "Esc" };
// Only these work when held down, or while a story loads: nothing unseen must be accepted.
const MOVING_KEYS = ["↑", "↓", "←", "→", "J", "K"];

const GLOBAL_SHORTCUTS = [
  { keys: ["U", "Ctrl+Z"], name: "undo", run: () => undo() },
  { keys: ["R", "Ctrl+Shift+Z"], name: "redo", run: () => redo() },
  { keys: ["F"], name: "findName", run: () => showOccurrences() },
  { keys: ["/"], name: "searchKey", run: () => byId("query").select() },
  { keys: ["?"], name: "keys", run: () => showKeys() },
];

const keyHint = (key) => element("kbd", { ariaHidden: "true" }, key);

function keyedButton(name, key, onclick, properties = {}) {
  const node = button(label(name), onclick, { name, ariaKeyShortcuts: key, ...properties });
  node.append(keyHint(key));
  return node;
}

function keyOf(event) {
  // A Chinese input method that is still on hides the letter, but not which key it is on.
  const typed = event.key === "Process" ? event.code.replace(/^(Key|Digit)/, "") : event.key;
  const key = KEY_NAMES[typed] ?? (typed.length === 1 ? typed.toUpperCase() : typed);
  if (!event.ctrlKey && !event.metaKey) return key;
  return `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}`;
}

function showKeys() {
  const rows = [...view.shortcuts, ...GLOBAL_SHORTCUTS, { keys: ["Esc"], name: "close" }].map(({ keys, name, shown = keys }) => (
    element("div", {}, element("dt", {}, ...shown.map((key) => element("kbd", {}, key))), element("dd", {}, label(name)))
  ));
  showDialog(label("keys"), element("dl", { className: "keys" }, ...rows));
}

addEventListener("keydown", (event) => {
  if (!view || !event.key || event.isComposing || event.altKey || byId("dialog").open) return;
  const key = keyOf(event);
  if (key === "Esc") {
    notify();
    byId("view").focus({ preventScroll: true });
  }
  if (event.target.closest("input, select, textarea")) return;
  if (["Enter", "Space"].includes(key) && event.target.closest("button, a, summary")) return;
  const shortcut = [...view.shortcuts, ...GLOBAL_SHORTCUTS].find(({ keys }) => keys.includes(key));
  if (!shortcut) return;
  event.preventDefault();
  const isLoading = isMoving && byId("view").ariaBusy === "true" && !GLOBAL_SHORTCUTS.includes(shortcut);
  if (MOVING_KEYS.includes(key) || !(event.repeat || isLoading)) shortcut.run(key);
});

// A button that kept the focus after a click would take the next Space or Enter.
addEventListener("click", (event) => {
  const control = event.target.closest("button, summary, [type=checkbox]");
  if (event.detail && control === document.activeElement && !byId("dialog").open) byId("view").focus({ preventScroll: true });
});
byId("help").onclick = () => view && showKeys();
