// Matches text in either script.
"use strict";

const VARIANTS = new Map();
for (const group of VARIANT_GROUPS.split(" ")) {
  for (const character of group) VARIANTS.set(character, group);
}

// One spelling for both scripts, for comparing and not for showing.
const folded = (text) => [...text.toLowerCase()].map((character) => [...VARIANTS.get(character) ?? character][0]).join("");

// Widening the query spares converting every story to one script.
function patternOf(word) {
  const escaped = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;
  const forms = (character) => character + character.normalize("NFKC") + (VARIANTS.get(character) ?? "");
  const anyForm = (character) => `[${[...new Set(forms(character))].map(escaped).join("")}]`;
  return new RegExp([...word].map(anyForm).join(""), "iu");
}

// The text as nodes, with each match marked.
function marked(text, patterns) {
  if (!patterns.length) return [text];
  const any = new RegExp(`(${patterns.map((pattern) => pattern.source).join("|")})`, "iu");
  return text.split(any).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}
