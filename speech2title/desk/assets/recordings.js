// Every recording, with those that failed, are silent or are offline first.
"use strict";

class RecordingsView extends TableView {
  constructor() {
    super("recordings", ["state"]);
    const columns = ["source", "state", "length", "stories", "unreviewed"];
    this.head.append(...columns.map((name) => element("th", {}, label(name))));
  }

  load(parameters) {
    return ask("recordings", parameters);
  }

  show(list, parameters, hasMoved) {
    this.count.textContent = label("recordingCount", list.total);
    redraw(this.body, list.recordings, recordingRow);
    this.showAround(list, parameters, hasMoved);
  }
}

function recordingRow({ source, state, reasons, is_missing: isMissing, duration, stories, unreviewed }) {
  const notes = [...(isMissing ? [label("missing")] : []), ...reasons.map(translated)];
  return element(
    "tr", {},
    cell(
      "", state === "failed" ? source : link(address("/programme", { source }), {}, source),
      ...notes.map((note) => element("small", { className: "warning" }, note)),
    ),
    cell("", element("span", { className: state === "ok" ? "status" : "doubtful" }, label(state))),
    cell("", clock(duration)), cell("", stories.toLocaleString()), cell("", unreviewed.toLocaleString()),
  );
}
