// A view that is filters above a table.
"use strict";

class TableView {
  constructor(name, filters) {
    this.name = name;
    this.filters = new Filters(filters);
    this.count = element("p", { id: "count", role: "status" });
    this.downloads = element("span");
    this.caption = element("div", { className: "caption" }, this.count, this.downloads);
    this.head = element("tr");
    this.body = element("tbody");
    this.pager = element("div");
    this.rows = element("div", { className: "rows" }, this.caption, element("table", {}, element("thead", {}, this.head), this.body), this.pager);
    this.node = element("div", { className: `table ${name}` }, this.filters.node, this.rows);
  }

  showAround(list, parameters, hasMoved) {
    this.filters.show(parameters);
    drawDownloads(this.downloads, this.name, parameters);
    drawPager(this.pager, list);
    if (hasMoved) this.rows.scrollTop = history.state?.scrolled ?? 0;
  }

  step(by) {
    const links = [...this.body.querySelectorAll("td:first-child > a")];
    links[Math.max(0, links.indexOf(document.activeElement) + by)]?.focus();
  }

  draw() {}

  close() {}

  get shortcuts() {
    return [
      { keys: ["J", "↓"], name: "nextRow", run: () => this.step(1) },
      { keys: ["K", "↑"], name: "previousRow", run: () => this.step(-1) },
    ];
  }
}

const cell = (className, ...children) => element("td", { className }, ...children);
