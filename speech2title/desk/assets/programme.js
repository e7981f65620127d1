// One whole recording: its running order, its timeline and its transcript.
"use strict";

class ProgrammeView {
  constructor() {
    this.transcript = new Transcript({ onChoose: (line) => this.showChoice(line) });
    this.where = element("div", { className: "where" });
    this.order = element("ol");
    const { top, blocks, tools } = this.transcript;
    const pane = element("section", { className: "pane" }, blocks, element("footer", {}, tools));
    const side = element("aside", { ariaLabel: label("runningOrder") }, element("div", { className: "rows" }, this.order));
    this.node = element("div", { className: "programme" }, this.where, top, side, pane);
  }

  load({ source, id }) {
    return loadRecording(source, id);
  }

  show(recording, { id, t, mark = "" }, hasMoved) {
    Object.assign(this, { recording, title: recording.source });
    const patterns = mark.split("\n").filter(Boolean).map(patternOf);
    const { source, reason, warnings, previous_id: previous, next_id: next } = recording;
    const notes = [...new Set([reason, ...warnings].filter(Boolean))];
    const dates = [...new Set(recording.segments.filter(({ story }) => story).map(({ story }) => story.date))];
    redraw(this.where, [{ source, notes, previous, next, dates }], (facts) => this.heading(facts));
    this.transcript.show(recording, { at: (hasMoved || !this.transcript.recording) && { id, seconds: Number(t ?? NaN) }, patterns });
  }

  heading({ source, notes, previous, next, dates }) {
    const shared = dates.length === 1 && dates[0];
    const save = (date) => date !== (shared || "") && this.transcript.requests.dateAll(this.recording.segments[0], date);
    const date = dates.length && editable({ name: "dateAll", value: shared || "", isShort: true, save }, label("dateAll"), shared && `: ${shared}`);
    const turn = (name, id) => id && link(address("/programme", { source, id }), { rel: name }, label(name));
    const history = keyedButton("history", "H", () => showHistory(this.recording.history));
    const downloads = element("span");
    drawDownloads(downloads, "stories", { recording: source });
    const name = element("h2", {}, element("span", {}, source), turn("prev", previous), turn("next", next), date, downloads, history);
    return element("div", {}, name, ...notes.map(warningLine));
  }

  // The address follows the chosen story, so that a reload or a bookmark comes back to it.
  showChoice(line) {
    const { segments } = this.transcript;
    const rows = segments.map((segment, index) => ({
      index, start: segment.sentences[0]?.start ?? null, kind: segment.kind, name: nameOf(segment),
      isReviewed: segment.story?.unreviewed === false, isCurrent: segment === line?.segment,
    }));
    redraw(this.order, rows, (row) => this.orderRow(row));
    this.order.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    if (!line || view !== this || isMoving) return;
    const url = addressWith({ id: line.segment.story?.id ?? parametersNow().id, t: line.sentence?.start });
    if (url !== location.pathname + location.search) history.replaceState(history.state, "", url);
  }

  orderRow({ index, start, kind, name, isReviewed, isCurrent }) {
    const { transcript } = this;
    const onclick = () => transcript.choose(transcript.lines.find(({ segment }) => segment === transcript.segments[index]), "start");
    const node = element(
      "button", { type: "button", ariaCurrent: `${isCurrent}`, tabIndex: -1, onclick },
      element("time", {}, clock(start)), element("span", {}, name), isReviewed && element("b", { className: "approved", title: label("accepted") }, "✓"),
    );
    node.dataset.kind = kind;
    return element("li", {}, node);
  }

  draw() {
    this.transcript.draw();
  }

  close() {
    this.transcript.close();
  }

  get shortcuts() {
    return [
      { keys: ["J"], name: "nextStory", run: () => this.transcript.stepSegment(1) },
      { keys: ["K"], name: "previousStory", run: () => this.transcript.stepSegment(-1) },
      { keys: ["H"], name: "history", run: () => this.recording && showHistory(this.recording.history) },
      ...transcriptShortcuts(this.transcript),
    ];
  }
}
