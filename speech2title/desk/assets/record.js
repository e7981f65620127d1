// A story's record, to correct and to follow to other stories.
"use strict";

const BETWEEN_ITEMS = " | ";
// Each list of names, with its field in a query.
const NAME_LISTS = { people: "person", places: "place", organisations: "organisation" };
const openRecords = new Set();

const itemsOf = (text) => (text ?? "").split("|").map((item) => item.trim()).filter(Boolean);
const shownValue = (field, text) => (field === "subjects" ? itemsOf(text).map(subjectName).join(BETWEEN_ITEMS) : text ?? "");
const exactly = (field, text) => `${field}:"${text.replace(/["“”]/g, '""')}"`;

function recordBlock(segment, requests, isAlwaysOpen) {
  const { story, place } = segment;
  const related = element("div", { className: "related" });
  const rows = [
    ["summary", textField(segment, requests, "summary", {}, story.summary || label("add"))],
    ...Object.keys(NAME_LISTS).map((name) => [name, ...namesOf(segment, requests, name)]),
    ["subjects", ...subjectsOf(segment, requests)],
  ].map(([name, ...children]) => [label(name), ...children]);
  rows.push(...Object.entries(story.metadata), [label("related"), related]);
  const glimpse = [...itemsOf(story.subjects).map(subjectName), ...Object.keys(NAME_LISTS).flatMap((name) => itemsOf(story[name]))];
  const node = recordList([label("record"), keyHint("I")], glimpse, rows, isAlwaysOpen || openRecords.has(place));
  node.ontoggle = () => {
    openRecords[node.open && !isAlwaysOpen ? "add" : "delete"](place);
    if (node.open) showRelated(related, { source: requests.recording.source, id: story.id });
  };
  return node;
}

function namesOf(segment, requests, name) {
  const names = itemsOf(segment.story[name]);
  const links = names.map((own) => link(address("/stories", { q: exactly(NAME_LISTS[name], own) }), { className: "chip plain" }, own));
  return [...links, textField(segment, requests, name, { hint: label("separated") }, label(names.length ? "correct" : "add"))];
}

function subjectsOf(segment, requests) {
  const codes = itemsOf(segment.story.subjects);
  const links = codes.map((code) => link(address("/stories", { subject: code }), { className: "chip plain" }, subjectName(code)));
  const className = `field subjects${segment.unsaved.includes("subjects") ? " unsaved" : ""}`;
  return [...links, button(label(codes.length ? "correct" : "add"), () => chooseSubjects(segment, requests), { className })];
}

function chooseSubjects(segment, requests) {
  const was = segment.story.subjects;
  const lists = ["mainSubject", "secondSubject"].map((name, index) => element(
    "select", { name },
    ...["", ...Object.keys(SUBJECTS)].map((value) => element("option", { value, selected: value === itemsOf(was)[index] }, subjectName(value) || "—")),
  ));
  const onsubmit = (event) => {
    event.preventDefault();
    byId("dialog").close();
    const value = [...new Set(lists.map((list) => list.value).filter(Boolean))].join(BETWEEN_ITEMS);
    if (value !== was) requests.correct(segment, "subjects", value, was);
  };
  const rows = lists.map((list) => element("p", {}, element("label", {}, element("small", {}, label(list.name)), list)));
  showDialog(label("subjects"), element("form", { onsubmit }, ...rows, element("button", { className: "primary" }, label("apply"))));
}

async function showRelated(node, story) {
  const found = await ask("related", story).catch(ifRefused(() => null));
  const lines = found?.map((other) => element(
    "p", {}, element("time", {}, other.date ?? other.source), " ", link(storyAddress(other, other.shared), {}, other.title),
    element("small", {}, other.shared.join(" · ")),
  ));
  node.replaceChildren(...(lines?.length ? lines : [found ? label("noneFound") : "—"]));
}
