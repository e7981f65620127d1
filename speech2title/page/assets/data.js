// Loads the catalogue's pieces, and matches text in either script.
"use strict";

const KEPT_TEXT_PIECES = 12;
const stories = [];
const recordingsInPiece = INDEX.text.map(() => []);
const textPieces = new Map();

// Each piece is a script that calls this.
function receive(json) {
  document.currentScript.data = JSON.parse(json);
}

function loadPiece(name) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: `index_files/${name}` });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.data) return resolve(script.data);
      notify(label("stale"));
      reject(new Error(`${name} is missing`));
    };
    document.head.append(script);
  });
}

// Calls onPiece with the share loaded, so the first stories show before the last are read.
async function loadTitles(onPiece) {
  for (const [number, name] of INDEX.titles.entries()) {
    (await loadPiece(name)).forEach(addRecording);
    onPiece((number + 1) / INDEX.titles.length);
  }
}

function addRecording([source, url, duration, piece, place, rows]) {
  const recording = { source, url, duration, piece, place };
  recording.stories = rows.map(
    ([title, topic, date, start, end, confidence, warnings, corrected], number) => (
      { recording, number, title, topic, date, start, end, confidence, warnings, corrected, edit: null }
    ),
  );
  recordingsInPiece[piece].push(recording);
  attachEdits(recording);
  for (const story of recording.stories) stories.push(story);
}

// A large archive's transcripts don't fit in memory, so only the latest pieces are kept.
function loadText(piece) {
  const loading = textPieces.get(piece) ?? loadPiece(INDEX.text[piece]);
  textPieces.delete(piece);
  textPieces.set(piece, loading);
  if (textPieces.size > KEPT_TEXT_PIECES) textPieces.delete(textPieces.keys().next().value);
  return loading;
}

const titleOf = (story) => story.edit?.title ?? story.title;
const topicOf = (story) => story.edit?.topic ?? story.topic;
const hasOwnTitle = (story) => Boolean(story.edit?.title) || story.corrected.includes("title");

function isDoubtful(story) {
  const unsure = story.confidence !== null && story.confidence < INDEX.doubtfulBelow;
  return (unsure || story.warnings > 0) && !hasOwnTitle(story);
}

const VARIANTS = new Map();
for (const group of INDEX.variants.split(" ")) {
  for (const character of group) VARIANTS.set(character, (VARIANTS.get(character) ?? "") + group);
}

// One pattern a word. Widening the query spares converting every story to one script.
function patternsFor(query) {
  const escaped = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;
  const forms = (character) => character + character.normalize("NFKC") + (VARIANTS.get(character) ?? "");
  const anyForm = (character) => `[${[...new Set(forms(character))].map(escaped).join("")}]`;
  const words = query.split(/\s+/).filter(Boolean);
  return words.map((word) => new RegExp([...word].map(anyForm).join(""), "iu"));
}

// The text as nodes, with each match marked.
function marked(text, patterns) {
  if (!patterns.length) return [text];
  const any = new RegExp(`(${patterns.map((pattern) => pattern.source).join("|")})`, "iu");
  return text.split(any).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}
