// One segment: its title and fields, the reasons to doubt it, and its sentences.
"use strict";

function reasonsToDoubt({ warnings, confidence }) {
  const isUnsure = confidence !== null && confidence < catalogue.doubtful_below;
  return [...warnings.map(translated), ...(isUnsure ? [label("unsure", confidence.toFixed(2))] : [])];
}

function statusMark({ status, unreviewed }) {
  return element("span", { className: unreviewed ? "status" : "status approved" }, label(unreviewed ? "unreviewed" : status));
}

// `patterns` are the words to mark.
function segmentBlock(segment, { requests, patterns, oneStory }) {
  const node = element(
    "article", {}, segment.story ? storyHead(segment, requests, patterns) : otherHead(segment, requests),
    ...segment.sentences.map((sentence, index, all) => sentenceLine(sentence, all[index - 1], requests, patterns)),
    segment.story && recordBlock(segment, requests, oneStory),
  );
  node.dataset.kind = segment.kind;
  node.classList.toggle("changing", Boolean(segment.isChanging));
  return node;
}

function otherHead(segment, requests) {
  return element("div", { className: "about" }, element("div", { className: "facts" }, kindButton(segment, requests)));
}

function textField(segment, requests, name, options, ...shown) {
  const value = segment.story[name] ?? "";
  const save = (typed) => typed !== value && requests.correct(segment, name, typed);
  return editable({ name, value, unsaved: segment.unsaved.includes(name), save, ...options }, ...shown);
}

function storyHead(segment, requests, patterns) {
  const { story } = segment;
  const field = (...rest) => textField(segment, requests, ...rest);
  const saveTitle = (title, byKey) => {
    if (title && byKey) requests.retitle(segment, title);
    else if (title && title !== story.title) requests.correct(segment, "title", title);
  };
  const facts = element(
    "div", { className: "facts" }, statusMark(story),
    field("topic", { list: "topics" }, topicChip(story.topic) || label("noTopic")),
    field("date", { isShort: true }, story.date || label("noDate")), kindButton(segment, requests),
  );
  const title = element("h3", {}, field("title", { save: saveTitle }, ...marked(story.title || "—", patterns)));
  return element("div", { className: "about" }, title, facts, ...doubts(segment, requests), story.unreviewed && choices(segment, requests));
}

function doubts(segment, requests) {
  const { story, conflicts } = segment;
  const warnings = story.warnings.filter((warning) => !conflicts.some(({ reason }) => warning.endsWith(reason)));
  const reasons = reasonsToDoubt({ warnings, confidence: story.unreviewed ? story.confidence : null });
  const lines = reasons.map((reason) => element("p", { className: "warning" }, reason));
  return [...lines, ...conflicts.map((conflict) => conflictBox(segment, conflict, requests))];
}

function conflictBox(segment, conflict, requests) {
  const isText = conflict.field === "text";
  const canTake = !isText || segment.sentences.some(({ text }) => text === conflict.current);
  const side = (name, value, isOffered, choose) => element(
    "p", {}, element("q", {}, shownValue(conflict.field, value)), isOffered && button(label(name), choose, { name }),
  );
  return element(
    "div", { className: "conflict" }, element("b", {}, label("conflict", label(isText ? "sentence" : conflict.field))),
    side("keepCurrent", conflict.current, conflict.is_whole_change || !isText, () => requests.dropRejected(segment, conflict)),
    side("takeRejected", conflict.yours, canTake, () => requests.takeRejected(segment, conflict)),
  );
}

const alternativesOf = ({ alternatives, title }) => alternatives.filter((other) => other !== title).slice(0, 9);

function choices(segment, requests) {
  const others = alternativesOf(segment.story).map((title, index) => (
    element("button", { type: "button", className: "alternative", onclick: () => requests.retitle(segment, title) }, keyHint(`${index + 1}`), title)
  ));
  const edit = keyedButton("editTitle", "E", ({ target }) => target.closest("article").querySelector(".field.title").edit());
  const accept = keyedButton("accept", "A", () => requests.accept(segment), { className: "primary" });
  return element("div", { className: "choices" }, element("div", {}, accept, edit), ...others);
}

function kindButton(segment, requests) {
  const properties = { className: "field kind", title: label("changeKind"), disabled: Boolean(segment.isChanging) };
  return button(label(segment.kind), () => chooseKind(segment, requests), properties);
}

function chooseKind(segment, requests) {
  const kinds = KINDS.map((kind, index) => keyedButton(kind, `${index + 1}`, () => {
    byId("dialog").close();
    if (kind !== segment.kind) requests.setKind(segment, kind);
  }, { ariaPressed: `${kind === segment.kind}` }));
  showDialog(label("changeKind"), element("div", { className: "kinds" }, ...kinds));
  byId("dialog").onkeydown = ({ key }) => kinds[key - 1]?.click();
}

function sentenceLine(sentence, before, requests, patterns) {
  const words = element("span", { className: "sentence" }, ...(sentence.text ? marked(sentence.text, patterns) : [element("i", {}, label("struckOut"))]));
  words.classList.toggle("unsaved", Boolean(sentence.unsaved));
  const line = element("div", { className: "line" }, element("time", {}, clock(sentence.start)), speakerMark(sentence.speaker, before?.speaker), words);
  const save = (text) => text !== sentence.text && requests.mend(sentence, text);
  line.mend = () => new Editor(words, { name: "sentence", value: sentence.text, save });
  return line;
}
