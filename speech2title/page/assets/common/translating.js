// Warnings are stored in English, for scripts to read. This puts them in the interface's language.
"use strict";

// Words that fill the gaps in a warning.
const TERMS = {
  Chinese: ["Chinese", "中文", "中文"],
  English: ["English", "英文", "英文"],
  "another language": ["another language", "其他语言", "其他語言"],
  text: ["text", "文稿", "文稿"],
  nothing: ["nothing", "无", "無"],
  ...Object.fromEntries(
    "title topic date summary people places organisations subjects story headlines teaser advert weather traffic formula"
      .split(" ").map((name) => [name, LABELS[name]]),
  ),
};

const QUOTATION = /^“[^“”]*”$/;
const PLACE_OF_A_CORRECTION = /^at (.+?): /;
const PLACE_IN_A_FILE = /\b(?:line|row|item) (\d+)/g;
let wordings = null;

// The longest first, so that a part of a sentence is never taken for the whole.
function wordingsByLength() {
  const length = ([english]) => english.replace(/\{\d\}/g, "").length;
  return WARNINGS.toSorted((one, other) => length(other) - length(one)).map((forms) => {
    const pattern = forms[0].replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\{\d\}$/, "(.*)").replace(/\{\d\}/g, "(.*?)");
    return { forms, pattern: new RegExp(pattern, "s") };
  });
}

// A warning may be made of several sentences. What is none of ours, such as a time, stays as it is.
function translated(warning) {
  if (!LANGUAGE || !warning || QUOTATION.test(warning)) return warning;
  if (PLACE_OF_A_CORRECTION.test(warning)) return warning.replace(PLACE_OF_A_CORRECTION, "$1 ");
  const items = warning.split(", ");
  if (items.every((item) => Object.hasOwn(TERMS, item))) return items.map((item) => TERMS[item][LANGUAGE]).join("、");
  for (const { forms, pattern } of (wordings ??= wordingsByLength())) {
    const match = warning.match(pattern);
    if (!match) continue;
    const [before, after] = [warning.slice(0, match.index), warning.slice(match.index + match[0].length)];
    return translated(before) + filled(forms[LANGUAGE], match.slice(1).map(translated)) + translated(after);
  }
  return warning.replace(PLACE_IN_A_FILE, "第 $1 行");
}
