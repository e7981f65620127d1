// A story's record, to read and to search. Only the desk corrects it.
"use strict";

const NAME_FIELDS = ["people", "places", "organisations"];

const namesIn = (record) => NAME_FIELDS.flatMap((field) => record[field] ?? []);
const subjectsOf = (story) => story.subjects.map((number) => INDEX.subjects[number]);

// What a person or the archive may have added to the story's own words.
const recordText = ({ record }) => [record.summary, ...namesIn(record), ...Object.values(record.metadata ?? {})].filter(Boolean).join(" · ");

function recordBlock(story, { record }, patterns) {
  const chips = (names = []) => names.map((name) => element("span", { className: "chip plain" }, ...marked(name, patterns)));
  const words = (text) => (text ? [element("span", {}, ...marked(text, patterns))] : []);
  const subjects = subjectsOf(story).map(subjectName);
  const rows = [
    [label("summary"), ...words(record.summary)],
    ...NAME_FIELDS.map((field) => [label(field), ...chips(record[field])]),
    [label("subjects"), ...chips(subjects)],
    ...Object.entries(record.metadata ?? {}).map(([name, value]) => [name, ...words(value)]),
  ].filter((row) => row.length > 1);
  return rows.length && recordList([label("record")], [...subjects, ...namesIn(record)], rows, false);
}
