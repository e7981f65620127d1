// Small helpers for showing things.
"use strict";

const byId = (id) => document.getElementById(id);

// Children are nodes or plain text, so nothing from a recording is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function button(text, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, text);
}

function clock(seconds) {
  if (seconds === null) return "";
  const whole = Math.floor(seconds);
  const two = (number) => String(number).padStart(2, "0");
  const [hour, minute] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hour ? `${hour}:${two(minute)}` : minute}:${two(whole % 60)}`;
}

// With no arguments, it clears the notice.
function notify(...children) {
  byId("notice").replaceChildren(...children);
  byId("notice").hidden = !children.length;
}

let foldedTopics = [];

// The topics get their colours, and are offered wherever one is typed.
function useTopics(topics) {
  foldedTopics = topics.map(folded);
  byId("topics").replaceChildren(...topics.map((value) => element("option", { value })));
}

// Sets the hue in which the style sheet draws a topic.
function tinted(node, topic) {
  node.style.setProperty("--hue", (215 + foldedTopics.indexOf(folded(topic ?? "")) * 137.5) % 360);
  return node;
}

const topicChip = (topic) => topic && tinted(element("span", { className: "chip" }, topic), topic);
const warningLine = (warning) => element("p", { className: "warning" }, translated(warning));
// A speaker is named only where the turn begins.
const speakerMark = (speaker, before) => speaker && speaker !== before && element("b", { className: "speaker" }, speaker);
// Sentences stand side by side, and only those in Latin letters need a space between them.
const spaced = (text) => (/[ -~]$/.test(text) ? `${text} ` : text);
