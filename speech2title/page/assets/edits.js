// Corrections made on the page. The browser keeps them until the catalogue has taken them in.
"use strict";

const CORRECTIONS_VERSION = 1;
const STORAGE_KEY = `speech2title ${location.pathname}`;
const BUILD = INDEX.titles.join();
let storageWorks = true;
let edits = readEdits();

function readEdits() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];
  } catch {
    storageWorks = false;
    return [];
  }
}

// Reads first, so that two tabs on one catalogue keep each other's corrections.
function changeEdits(change) {
  const stored = readEdits();
  edits = change(storageWorks ? stored : edits);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(edits));
  } catch {
    storageWorks = false;
  }
  showSaveButton();
}

function showSaveButton() {
  const button = byId("save");
  button.textContent = label("save", edits.length);
  button.hidden = !edits.length;
  button.classList.toggle("primary", edits.some((edit) => !edit.savedIn));
}

function isEditOf(edit, story) {
  const { source, duration, place } = story.recording;
  const samePlace = duration === null ? edit.row === `${place}/${story.number}` : edit.start === story.start;
  return edit.source === source && samePlace;
}

function attachEdits(recording) {
  for (const edit of edits.filter((edit) => edit.source === recording.source)) {
    const story = recording.stories.find((story) => isEditOf(edit, story));
    const fields = ["title", "topic"].filter((field) => edit[field]);
    const shows = (other) => fields.every((field) => other.corrected.includes(field) && other[field] === edit[field]);
    const replaced = edit.savedIn && edit.savedIn !== BUILD && fields.every((field) => story?.corrected.includes(field));
    if (replaced || (story ? shows(story) : recording.stories.some(shows))) {
      changeEdits((all) => all.filter((other) => other.made !== edit.made));
    } else if (story) {
      story.edit = edit;
    }
  }
}

// `values` holds a title, a topic or both; null withdraws the story's correction.
function setEdit(story, id, values) {
  const { source, place } = story.recording;
  const where = { source, id, start: story.start, end: story.end, row: `${place}/${story.number}` };
  story.edit = values && { ...where, ...values, made: new Date().toISOString() };
  changeEdits((all) => [...all.filter((edit) => !isEditOf(edit, story)), story.edit].filter(Boolean));
}

function saveEdits() {
  changeEdits((all) => all.map((edit) => ({ ...edit, savedIn: BUILD })));
  const lines = edits.map(({ row, savedIn, ...edit }) => (
    `${JSON.stringify({ version: CORRECTIONS_VERSION, ...edit })}\n`
  ));
  const name = `corrections-${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}.jsonl`;
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  element("a", { href, download: name }).click();
  notify(label("saved", name));
}

function editForm(story, detail, onClose) {
  const title = element("input", { name: "title", value: titleOf(story), required: true, ariaLabel: label("title") });
  const topic = element("input", { name: "topic", value: topicOf(story) ?? "", ariaLabel: label("topic") });
  topic.setAttribute("list", "topics");
  const button = (text, onclick) => element("button", { type: "button", onclick }, text);
  const choices = detail.alternatives.map((text) => button(text, () => { title.value = text; }));
  const close = (values) => {
    setEdit(story, detail.id, values);
    onClose();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const values = {};
    if (topic.value.trim() && topic.value.trim() !== story.topic) values.topic = topic.value.trim();
    // Keeping a title as it stands approves it, unless the topic was all that changed.
    if (title.value.trim() !== story.title || !values.topic) values.title = title.value.trim() || story.title;
    close(values);
  };
  return element(
    "form", { className: "edit", onsubmit }, title, topic,
    element("button", { className: "primary" }, label("keep")),
    button(label("cancel"), onClose),
    story.edit && button(label("undo"), () => close(null)),
    choices.length && element("p", {}, label("alternatives"), ...choices),
  );
}

document.body.append(element("datalist", { id: "topics" }, ...INDEX.topics.map((value) => element("option", { value }))));
byId("save").onclick = saveEdits;
addEventListener("beforeunload", (event) => {
  if (!storageWorks && edits.some((edit) => !edit.savedIn)) event.preventDefault();
});
showSaveButton();
