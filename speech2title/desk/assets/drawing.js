// Redrawing that never takes away what is being typed, clicked or focused.
"use strict";

const waitingDraws = new Set();
let isPointerDown = false;

function whenIdle(draw) {
  if (isPointerDown || openEditor) waitingDraws.add(draw);
  else draw();
}

// After the click or the move of focus that is under way.
function drawWaitingSoon() {
  setTimeout(() => {
    const draws = [...waitingDraws];
    waitingDraws.clear();
    draws.forEach(whenIdle);
  });
}

addEventListener("pointerdown", (event) => {
  // A list or a menu that opens may keep the button's release from the page.
  isPointerDown = event.button === 0 && !event.target.closest("select, input");
}, true);
for (const type of ["pointerup", "pointercancel", "keydown"]) {
  addEventListener(type, () => {
    isPointerDown = false;
    drawWaitingSoon();
  }, true);
}

// Gives `parent` a child for each item, and builds only those whose item has changed.
function redraw(parent, items, build) {
  const controls = () => [...parent.querySelectorAll("button, a")];
  const focused = controls().indexOf(document.activeElement);
  const old = new Map([...parent.children].map((node) => [node.drawnFrom, node]));
  const nodes = items.map((item) => {
    const drawnFrom = JSON.stringify(item);
    const node = old.get(drawnFrom) ?? Object.assign(build(item), { drawnFrom });
    old.delete(drawnFrom);
    return node;
  });
  for (const node of [...parent.children]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => parent.children[index] === node || parent.insertBefore(node, parent.children[index] ?? null));
  if (focused >= 0 && !parent.contains(document.activeElement)) controls()[focused]?.focus({ preventScroll: true });
}

function showDialog(title, ...children) {
  const close = button(label("close"), () => byId("dialog").close(), { className: "close" });
  Object.assign(byId("dialog"), { ariaLabel: title, onkeydown: null });
  byId("dialog").replaceChildren(element("h2", {}, title), ...children, close);
  if (!byId("dialog").open) byId("dialog").showModal();
}

// A notice that Escape or its button puts away.
const tell = (...children) => notify(...children, " ", button(label("close"), () => notify()));
