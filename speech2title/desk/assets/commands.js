// What can be done at a transcript's chosen sentence.
"use strict";

const SKIP_SECONDS = 5;

// Each is both a button and a shortcut.
function sentenceTools(transcript) {
  const { requests, segments, oneStory } = transcript;
  const { segment, number, sentence } = transcript.chosen ?? {};
  const [before, after] = [-1, 1].map((by) => segments[segments.indexOf(segment) + by]);
  const canCut = number > 0 && !segment.isChanging;
  const canJoin = (first, second) => Boolean(first && second?.can_join && !first.isChanging && !second.isChanging);
  const tool = (name, key, isPossible, run) => ({ name, keys: [key], isPossible, run: () => isPossible && run() });
  const mend = tool("mend", "M", Boolean(sentence), () => transcript.mend());
  return oneStory ? [mend] : [
    mend,
    tool("split", "S", canCut, () => requests.split(segment, number)),
    tool("beginHere", "B", canCut && canJoin(before, segment), () => requests.moveBoundary(before, segment, before.sentences.length + number)),
    tool("nextBeginsHere", "N", canCut && canJoin(segment, after), () => requests.moveBoundary(segment, after, number)),
    tool("merge", "G", canJoin(before, segment), () => requests.merge(before, segment)),
  ];
}

function focusRecord(record) {
  if (!record) return;
  record.open = true;
  record.querySelector(".field").focus();
}

function transcriptShortcuts(transcript) {
  if (!transcript.chosen || !transcript.playback) return [];
  const { chosen: { segment, block }, playback, requests } = transcript;
  const open = (name) => () => block.querySelector(`.field.${name}`)?.click();
  const take = (key) => {
    const title = segment.story?.unreviewed && alternativesOf(segment.story)[key - 1];
    if (title) requests.retitle(segment, title);
  };
  const skip = (key) => playback.player && transcript.seek(playback.player.time + (key === "←" ? -SKIP_SECONDS : SKIP_SECONDS));
  return [
    { keys: ["A", "Enter"], name: "accept", run: () => segment.story && requests.accept(segment) },
    { keys: [..."123456789"], shown: ["1", "…", "9"], name: "takeAlternative", run: take },
    { keys: ["E"], name: "editTitle", run: open("title") },
    { keys: ["T"], name: "editTopic", run: open("topic") },
    { keys: ["D"], name: "editDate", run: open("date") },
    { keys: ["C"], name: "changeKind", run: open("kind") },
    { keys: ["I"], name: "editRecord", run: () => focusRecord(block.querySelector(".record")) },
    { keys: ["Space"], name: "playOrPause", run: () => transcript.toggle() },
    { keys: ["←", "→"], name: "skip", run: skip },
    { keys: ["X"], name: "speed", run: () => playback.nextSpeed() },
    { keys: ["↓", "↑"], name: "stepSentence", run: (key) => transcript.step(key === "↓" ? 1 : -1) },
    ...sentenceTools(transcript),
  ];
}
