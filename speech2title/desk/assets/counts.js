// A chart of the stories that a search finds: by month, or by what they are about.
"use strict";

const COUNTED_BY = ["month", "topic", "subject", "person", "place", "organisation"];
const MOST_MONTHS = 240;
const MOST_LABELS = 8;

class Counts {
  constructor() {
    const list = (name, values) => element(
      "select", { name, ariaLabel: label(name), onchange: ({ target }) => go(addressWith({ [name]: target.value })) },
      ...labelled(values).map(([value, words]) => element("option", { value }, words)),
    );
    this.by = list("by", COUNTED_BY);
    this.measure = list("measure", ["stories", "seconds"]);
    this.downloads = element("span");
    this.chart = element("div");
    const controls = element("div", { className: "caption" }, element("label", {}, label("by"), " ", this.by), this.measure, this.downloads);
    this.node = element("section", { className: "counts" }, controls, this.chart);
  }

  // It follows the list, so that counting never holds up a search.
  async show({ by = "month", measure = "stories", sort, order, page, ...search }) {
    [this.by.value, this.measure.value] = [by, measure];
    const asked = { ...search, by };
    drawDownloads(this.downloads, "counts", asked);
    const own = this.latest = JSON.stringify([asked, measure, catalogue.generation]);
    if (own === this.shown || own === this.loading) return;
    this.loading = own;
    const counts = await ask("counts", asked).catch(ifRefused(() => null));
    if (this.loading === own) this.loading = null;
    if (own !== this.latest || !counts) return;
    this.shown = own;
    const draw = by === "month" ? monthChart : rankChart;
    const known = counts.filter(({ value }) => value);
    whenIdle(() => this.chart.replaceChildren(known.length ? draw(known, measure, by) : element("small", {}, label("nothingToCount"))));
  }
}

const countWords = ({ stories, seconds }) => label("storiesAndTime", stories, clock(seconds));
const amount = (count, measure) => (measure === "seconds" ? clock(count.seconds) : count.stories.toLocaleString());

function bar(count, counts, measure) {
  const node = element("i");
  node.style.setProperty("--share", count[measure] / (Math.max(...counts.map((other) => other[measure])) || 1));
  return node;
}

// Every month from the first to the last, or every year if they are too many to draw.
function periodsOf(counts) {
  const numberOf = ({ value }) => 12 * value.slice(0, 4) + (value.slice(5) - 1);
  const size = numberOf(counts.at(-1)) - numberOf(counts[0]) < MOST_MONTHS ? 1 : 12;
  const [first, last] = [counts[0], counts.at(-1)].map((count) => Math.floor(numberOf(count) / size));
  const day = (month, date) => new Date(Date.UTC(0, month - 12 * 1900, date)).toISOString().slice(0, 10);
  const periods = Array.from({ length: last - first + 1 }, (_, index) => {
    const from = day((first + index) * size, 1);
    return { value: from.slice(0, size > 1 ? 4 : 7), from, to: day((first + index + 1) * size, 0), stories: 0, seconds: 0 };
  });
  for (const count of counts) {
    const period = periods[Math.floor(numberOf(count) / size) - first];
    period.stories += count.stories;
    period.seconds += count.seconds;
  }
  return periods;
}

function monthChart(counts, measure) {
  const periods = periodsOf(counts);
  const every = Math.ceil(periods.length / MOST_LABELS);
  const highest = periods.reduce((one, other) => (other[measure] > one[measure] ? other : one));
  const column = (period, index) => {
    const words = `${period.value}: ${countWords(period)}`;
    const isNumbered = period.stories && (periods.length <= 2 * MOST_LABELS || period === highest);
    return link(
      addressWith({ from: period.from, to: period.to, page: null }), { title: words, ariaLabel: words, tabIndex: -1 },
      isNumbered && element("b", {}, amount(period, measure)), bar(period, periods, measure), index % every === 0 && element("time", {}, period.value),
    );
  };
  return element("div", { className: "months" }, ...periods.map(column));
}

function rankChart(counts, measure, by) {
  const codeOf = (name) => Object.keys(SUBJECTS).find((code) => folded(SUBJECTS[code][1]) === folded(name)) ?? name;
  const row = (count) => {
    const value = by === "subject" ? codeOf(count.value) : count.value;
    const narrower = Object.hasOwn(FILTERS, by) ? { [by]: value } : { q: `${parametersNow().q ?? ""} ${exactly(by, value)}`.trim() };
    return link(
      addressWith({ ...narrower, by: null, page: null }), { title: countWords(count) },
      element("span", {}, by === "subject" ? subjectName(value) : value), element("span", {}, bar(count, counts, measure), amount(count, measure)),
    );
  };
  return element("div", { className: "ranks" }, ...counts.toSorted((one, other) => other[measure] - one[measure]).map(row));
}
