// Shows the view that the address names, and keeps it up to date.
//
// A view has a `node`, `shortcuts`, `load` and `show` for the server's answer, `draw` for changes
// that are still on their way, and `close`.
"use strict";

const VIEWS = { "/": QueueView, "/stories": StoriesView, "/programme": ProgrammeView, "/recordings": RecordingsView };
const POLL_MILLISECONDS = 1000;
const TYPING_MILLISECONDS = 200;

let view = null;
let latestLoad = null;
// True from a change of address until its view is shown.
let isMoving = false;
let isStale = false;
let connectionTrouble = null;

function showAddress() {
  closeEditor();
  byId("dialog").close();
  if (!catalogue) return null;
  if (!(view instanceof VIEWS[location.pathname])) {
    view?.close();
    view = new VIEWS[location.pathname]();
    byId("view").replaceChildren(view.node);
    notify();
  }
  for (const anchor of document.querySelectorAll("header nav a")) anchor.ariaCurrent = anchor.pathname === location.pathname ? "page" : null;
  if (document.activeElement !== byId("query")) byId("query").value = parametersNow().q ?? "";
  isMoving = true;
  return refresh();
}

async function refresh() {
  const own = latestLoad = {};
  byId("view").ariaBusy = "true";
  const { answer, refusal } = await view.load(parametersNow()).then((answer) => ({ answer }), ifRefused((refusal) => ({ refusal })));
  whenIdle(() => {
    if (own !== latestLoad) return;
    isStale = Boolean(refusal?.mayPass);
    showRefusal(isStale ? null : refusal);
    if (answer) view.show(answer, parametersNow(), isMoving);
    if (own !== latestLoad) return;
    document.title = `${view.title ?? label(view.name ?? "catalogue")} – ${catalogue.name}`;
    isMoving &&= isStale;
    byId("view").ariaBusy = "false";
  });
}

function showRefusal(refusal) {
  byId("view").querySelector(".refusal")?.remove();
  view.node.hidden = Boolean(refusal);
  if (refusal) byId("view").append(element("p", { className: "refusal warning", role: "alert" }, refusal.message));
}

function showTrouble() {
  const indexing = catalogue?.indexed < 1 && label("indexing", Math.floor(100 * catalogue.indexed));
  const text = connectionTrouble || sendingTrouble || (catalogue.problem && translated(catalogue.problem)) || indexing || "";
  if (byId("trouble").textContent !== text) Object.assign(byId("trouble"), { textContent: text, hidden: !text });
}

function showCatalogue(state) {
  const before = catalogue;
  // This tab's stories and unsent changes belong to the catalogue that it opened on.
  if (before && before.key !== state.key) throw new Refusal(UNAVAILABLE, label("anotherCatalogue"));
  catalogue = state;
  byId("name").textContent = state.name;
  byId("unreviewed").textContent = state.unreviewed.toLocaleString();
  byId("problems").textContent = state.problems ? state.problems.toLocaleString() : "";
  if (before?.topics.join() !== state.topics.join()) useTopics(state.topics);
  if (!before) {
    loadSteps();
    showAddress();
  } else if (isStale || before.generation !== state.generation || before.indexed !== state.indexed) {
    // A slow answer would never be shown if each poll asked again.
    isStale = byId("view").ariaBusy === "true";
    if (!isStale) refresh();
  }
  sendAll();
}

async function poll() {
  connectionTrouble = await ask("catalogue").then(showCatalogue).catch(ifRefused(({ message }) => message));
  showTrouble();
  setTimeout(poll, POLL_MILLISECONDS);
}

// One search is one step of Back, however many letters it takes.
function listenToSearchBox(box) {
  let timer, isSameSearch;
  const search = () => {
    clearTimeout(timer);
    const kept = location.pathname === "/stories" ? parametersNow() : {};
    const replace = isSameSearch && location.pathname === "/stories";
    isSameSearch = true;
    return go(address("/stories", { ...kept, q: box.value, page: null }), { replace });
  };
  const searchSoon = (event) => {
    clearTimeout(timer);
    if (!event.isComposing) timer = setTimeout(search, TYPING_MILLISECONDS);
  };
  box.onfocus = () => { isSameSearch = false; };
  box.oninput = searchSoon;
  box.addEventListener("compositionend", searchSoon);
  box.onkeydown = async (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    await search();
    if (!view.node.hidden) view.step(1);
  };
}

// The cookie has the token now, and a bookmark shouldn't.
history.replaceState(history.state, "", addressWith({ token: null }));
listenToSearchBox(byId("query"));
poll();
