// The rest of a story's record: its summary, names, subjects and the archive's own columns.
"use strict";

const subjectName = (code) => (Object.hasOwn(SUBJECTS, code) ? SUBJECTS[code][LANGUAGE] : code);

// Each row is a heading and what stands beside it. `glimpse` shows while the record is closed.
function recordList(heading, glimpse, rows, open) {
  const pairs = rows.flatMap(([name, ...children]) => [element("dt", {}, name), element("dd", {}, ...children)]);
  const summary = element("summary", {}, ...heading, element("span", {}, glimpse.join(" · ")));
  return element("details", { className: "record", open }, summary, element("dl", {}, ...pairs));
}
