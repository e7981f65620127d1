// Every story that a search and the filters find, sorted by any column.
"use strict";

const STORY_COLUMNS = ["title", "topic", "date", "source", "status", "confidence"];

class StoriesView extends TableView {
  constructor() {
    super("stories", ["from", "to", "folder", "topic", "subject", "name", "status", "only"]);
    this.counts = new Counts();
    this.rows.prepend(this.counts.node);
  }

  load(parameters) {
    return ask("stories", parameters);
  }

  show(list, parameters, hasMoved) {
    const { words, stories, total } = list;
    const patterns = words.map(patternOf);
    this.count.textContent = label("count", total, catalogue.stories);
    redraw(this.head, STORY_COLUMNS.map((name) => ({ name, search: location.search })), ({ name }) => sortingHead(name, parameters));
    redraw(this.body, stories.map((story) => ({ story, words })), ({ story }) => storyRow(story, words, patterns));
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
