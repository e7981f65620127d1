// Every story that a search and the filters find, sorted by any column.
"use strict";

const STORY_COLUMNS = ["title", "topic", "date", "source", "status", "confidence"];

class StoriesView extends TableView {
  constructor() {
    super("stories", ["from", "to", "folder", "topic", "subject", "name", "status", "only", "other"]);
    this.counts = new Counts();
    this.other = element("div", { className: "other-speech" });
    this.rows.prepend(this.counts.node);
    this.rows.append(this.other);
  }

  async load(parameters) {
    const [list, other] = await Promise.all([ask("stories", parameters), parameters.other && ask("other-speech", parameters)]);
    return { ...list, other };
  }

  show(list, parameters, hasMoved) {
    const { words, stories, total } = list;
    const patterns = words.map(patternOf);
    this.count.textContent = label("count", total, catalogue.stories);
    redraw(this.head, STORY_COLUMNS.map((name) => ({ name, search: location.search })), ({ name }) => sortingHead(name, parameters));
    redraw(this.body, stories.map((story) => ({ story, words })), ({ story }) => storyRow(story, words, patterns));
    redraw(this.other, list.other ? [[list.other, words]] : [], () => otherSpeech(list.other, words, patterns));
    this.showAround(list, parameters, hasMoved);
    this.counts.show(parameters);
  }
}

function sortingHead(name, { sort = "source", order = "up" }) {
  const isSorted = name === sort;
  const href = addressWith({ sort: name, order: isSorted && order === "up" ? "down" : null, page: null });
  const properties = { className: name, ...(isSorted && { ariaSort: order === "up" ? "ascending" : "descending" }) };
  return element("th", properties, link(href, {}, label(name)));
}

function otherSpeech({ segments, has_more: hasMore }, words, patterns) {
  const lines = segments.map(({ kind, source, start, text }) => element(
    "p", {}, link(address("/programme", { source, t: start, mark: words.join("\n") }), {}, `${label(kind)} · ${source} ${clock(start)}`),
    element("small", {}, ...marked(text, patterns)),
  ));
  const note = hasMore ? label("onlyTheFirst", segments.length) : !segments.length && "—";
  return element("section", {}, element("h2", {}, label("otherSpeech")), ...lines, element("small", {}, note));
}

function storyRow(story, words, patterns) {
  const [reason] = story.unreviewed ? reasonsToDoubt(story) : [];
  return element(
    "tr", {},
    cell(
      "title", link(storyAddress(story, words), {}, ...marked(story.title || "—", patterns)),
      story.snippet && element("small", {}, ...marked(story.snippet.text, patterns)),
    ),
    cell("topic", topicChip(story.topic)), cell("date", story.date),
    Object.assign(cell("source", story.source, " ", clock(story.start)), { title: story.source }),
    cell("status", reason ? element("span", { className: "doubtful", title: reason }, label("doubtful")) : statusMark(story)),
    cell("confidence", story.confidence?.toFixed(2) ?? "–"),
  );
}
