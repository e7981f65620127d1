// The stories that nobody has checked, the most doubtful first, and one of them to check.
"use strict";

const NO_STORY = { source: null, id: null };
const QUEUE_FILTERS = ["from", "to", "folder", "topic", "subject", "name", "doubtful"];

class QueueView {
  constructor() {
    Object.assign(this, { name: "review", list: { stories: [] }, position: 0, current: null });
    this.filters = new Filters(QUEUE_FILTERS, NO_STORY);
    this.progress = element("progress");
    this.left = element("p", { id: "left" });
    this.rows = element("ol");
    this.pager = element("div");
    this.downloads = element("p", { className: "pager" });
    this.where = element("div", { className: "where" });
    this.transcript = new Transcript({ oneStory: true, onReviewed: (segment) => this.moveOn(segment) });
    const { top, blocks, tools } = this.transcript;
    const steps = [keyedButton("previousStory", "K", () => this.step(-1)), keyedButton("nextStory", "J", () => this.step(1))];
    this.card = element("section", { className: "pane" }, this.where, top, blocks, element("footer", {}, tools, ...steps));
    this.done = element("p", { className: "empty" });
    const narrowing = element("details", {}, element("summary", {}, label("filters")), this.filters.node);
    narrowing.open = QUEUE_FILTERS.some((name) => parametersNow()[name]);
    const side = element("aside", {}, element("div", { className: "progress" }, this.left, this.progress), narrowing);
    side.append(element("div", { className: "rows" }, this.rows, this.pager, this.downloads));
    this.node = element("div", { className: "queue" }, side, this.card, this.done);
    this.card.hidden = this.done.hidden = true;
  }

  async load({ source, id, doubtful, page, ...scope }) {
    const [list, all] = await Promise.all([ask("stories", { ...queueSearch({ doubtful, ...scope }), page }), ask("stories", { ...scope, rows: 0 })]);
    const gone = ifRefused((refusal) => (refusal.mayPass ? Promise.reject(refusal) : null));
    const named = source && await loadRecording(source, id).catch(gone);
    if (named?.segments?.some(({ story }) => story?.id === id)) return { list, all, recording: named, current: { source, id } };
    // The story that was being checked has gone, so the one that took its place is next.
    const next = source ? list.stories[this.position] ?? list.stories[0] : list.stories[0];
    const current = next && { source: next.source, id: next.id };
    return { list, all, current, recording: next && await loadRecording(next.source, next.id) };
  }

  show({ list, all, recording, current }, parameters) {
    if (!list.stories.length && pageNow() > 1) return go(addressWith({ page: null }), { replace: true });
    const isAnother = !isSameStory(current, this.current);
    Object.assign(this, { list, current });
    history.replaceState(history.state, "", addressWith(current ?? NO_STORY));
    this.filters.show(parameters);
    drawDownloads(this.downloads, "stories", queueSearch(parameters));
    this.left.textContent = label("left", list.total, all.total);
    Object.assign(this.progress, { max: all.total || 1, value: all.total - list.total });
    this.done.textContent = label(catalogue.indexed < 1 ? "stillIndexing" : all.total ? "allReviewed" : "noStories");
    [this.card.hidden, this.done.hidden] = [!current, Boolean(current)];
    this.showList(isAnother);
    if (!current) return this.transcript.close();
    redraw(this.where, [{ current, warnings: recording.warnings }], queueHeading);
    return this.transcript.show(recording, { at: isAnother && current });
  }

  showList(isAnother) {
    const { stories } = this.list;
    const index = stories.findIndex((story) => isSameStory(story, this.current));
    if (index >= 0) this.position = index;
    const rows = stories.map((story, number) => ({ story, isCurrent: number === index, href: addressWith({ source: story.source, id: story.id }) }));
    redraw(this.rows, rows, queueRow);
    drawPager(this.pager, this.list, NO_STORY);
    if (isAnother) this.rows.children[index]?.scrollIntoView({ block: "nearest" });
  }

  draw() {
    this.transcript.draw();
  }

  close() {
    this.transcript.close();
  }

  open(story) {
    return go(addressWith(story ? { source: story.source, id: story.id } : NO_STORY), { replace: true });
  }

  step(by) {
    const { stories, total, rows } = this.list;
    // The address is ahead of what is shown when the key is pressed quickly.
    const index = stories.findIndex((story) => isSameStory(story, parametersNow()));
    const next = stories[index >= 0 ? index + by : this.position + Math.min(by, 0)];
    const page = pageNow() + by;
    if (next) this.open(next);
    else if (page >= 1 && (page - 1) * rows < total) go(addressWith({ page, ...NO_STORY }), { replace: true });
  }

  // After the last story come those that were skipped.
  moveOn({ story }) {
    if (view !== this || story?.id !== this.current?.id || openEditor) return;
    const others = this.list.stories.filter((own) => !isSameStory(own, this.current));
    this.open(others[this.position] ?? others[0]);
  }

  get shortcuts() {
    const own = [
      { keys: ["J"], name: "nextStory", run: () => this.step(1) },
      { keys: ["K"], name: "previousStory", run: () => this.step(-1) },
      { keys: ["O"], name: "openProgramme", run: () => go(storyAddress(this.current)) },
    ];
    return this.current ? [...own, ...transcriptShortcuts(this.transcript)] : [];
  }
}

function queueSearch({ source, id, page, doubtful, ...scope }) {
  return { ...scope, status: doubtful ? "doubtful" : "unreviewed", sort: "doubt", order: "down" };
}

const isSameStory = (one, other) => one?.source === other?.source && one?.id === other?.id;

function queueHeading({ current, warnings }) {
  const name = element("h2", {}, element("span", {}, current.source), link(storyAddress(current), {}, label("openProgramme"), keyHint("O")));
  return element("div", {}, name, ...warnings.map(warningLine));
}

function queueRow({ story, isCurrent, href }) {
  const [reason] = reasonsToDoubt(story);
  const note = reason ? element("small", { className: "warning" }, reason) : element("small", {}, [story.date, story.source].filter(Boolean).join(" · "));
  return element("li", {}, link(href, { ariaCurrent: `${isCurrent}`, tabIndex: isCurrent ? 0 : -1 }, element("span", {}, story.title || "—"), note));
}
