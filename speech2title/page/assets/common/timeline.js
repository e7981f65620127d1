// A recording's segments from left to right, with a mark at the time being played.
"use strict";

class Timeline {
  constructor(duration) {
    this.duration = duration;
    this.segments = element("div", { className: "segments" });
    this.playhead = element("div", { className: "playhead" });
    this.node = element("div", { className: "timeline", hidden: !duration }, this.segments, this.playhead);
  }

  // Each segment is { start, end, kind, text, topic, chosen, onclick }.
  draw(segments) {
    this.segments.replaceChildren(...segments.map(({ start, end, kind, text, topic, chosen, onclick }) => {
      const node = button(text, onclick, { title: `${clock(start)} ${text}`, className: chosen ? "chosen" : "" });
      node.dataset.kind = kind;
      node.style.left = this.share(start);
      node.style.width = this.share(end - start);
      return tinted(node, topic);
    }));
  }

  follow(seconds) {
    this.playhead.style.left = this.share(Math.min(seconds, this.duration));
  }

  share(seconds) {
    return `${(100 * seconds) / this.duration}%`;
  }
}
