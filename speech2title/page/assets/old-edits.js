// Finds the edits that release 1.0.0's page left in the browser: a list under each page's path.
// They are copied, and the lists stay as they are, since another catalogue may still use one.
"use strict";

const OLD_PREFIX = "speech2title /";
const adoptions = new Store("adopted", 1);

async function adoptOldEdits() {
  const adopted = new Set(adoptions.all().map((adoption) => adoption.mark));
  for (const [key, list] of storedEntries(OLD_PREFIX)) {
    const page = key.slice(OLD_PREFIX.length - 1);
    const markOf = (edit) => [edit.made, edit.source, edit.row].join();
    const waiting = Array.isArray(list) ? list.filter((edit) => edit?.source && !adopted.has(markOf(edit))) : [];
    const homes = waiting.map(recordingOfOld);
    if (!waiting.length || !(page === location.pathname || await isSameCatalogue(page, waiting, homes))) continue;
    for (const [number, edit] of waiting.entries()) {
      adopt(edit, homes[number]);
      adoptions.add({ mark: markOf(edit) });
    }
  }
}

// By name or, for a file that was renamed, by a story with the very same times.
function recordingOfOld(edit) {
  const hasTimes = (recording) => edit.start !== null && recording.stories.some((story) => fit(edit, story) === 1);
  const named = recordings.find((recording) => recording.source === edit.source);
  const timed = named ? [] : recordings.filter(hasTimes);
  return named ?? (new Set(timed.map((recording) => recording.digest)).size === 1 ? timed[0] : undefined);
}

// Another catalogue may have files of the same names, so a name alone shows nothing.
async function isSameCatalogue(page, oldEdits, homes) {
  const sharesTime = (edit, number) => homes[number]?.stories.some((story) => (
    edit.start !== null && (story.end === edit.end || (story.start === edit.start && edit.start > 0))
  ));
  if (oldEdits.some(sharesTime)) return true;
  return oldEdits.some((edit, number) => edit.start === null && homes[number]) && !await isStillThere(page);
}

// A page on disk can't fetch, but it hears whether a style sheet loads.
function isStillThere(page) {
  const href = new URL("index_files/style.css", Object.assign(new URL(location.href), { pathname: page }));
  const link = element("link", { rel: "stylesheet", media: "not all", href });
  return new Promise((resolve) => {
    link.onload = link.onerror = (event) => resolve(event.type === "load");
    document.head.append(link);
  }).finally(() => link.remove());
}

function adopt({ source, id, start, end, row, made, savedIn, ...values }, recording) {
  const where = { source: recording?.source ?? source, digest: recording?.digest, id, start, end, row };
  for (const field of ["title", "topic"].filter((name) => values[name])) {
    editStore.add({ ...where, field, value: values[field], made, savedIn, page: location.pathname });
  }
}
