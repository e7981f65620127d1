// The controls that narrow a list. Each is a parameter of the view's address.
"use strict";

const labelled = (names) => names.map((name) => [name, label(name)]);
const asTheyAre = (values) => values.map((value) => [value, value]);

// A list's `options` gives pairs of a value and its words, and `all` labels the empty value.
const FILTERS = {
  folder: { all: "allFolders", options: () => asTheyAre(catalogue.folders) },
  topic: { all: "allTopics", options: () => asTheyAre(catalogue.topics) },
  subject: { all: "allSubjects", options: () => Object.keys(SUBJECTS).map((code) => [code, subjectName(code)]) },
  name: { type: "search" },
  status: { all: "anyStatus", options: () => labelled(["unreviewed", "doubtful", "accepted", "corrected"]) },
  state: { all: "allRecordings", options: () => labelled(["failed", "silent", "offline", "ok"]) },
  from: { type: "date" },
  to: { type: "date" },
  only: { type: "checkbox", value: "titles", words: "onlyTitles" },
  other: { type: "checkbox", value: "yes", words: "otherSpeech" },
  doubtful: { type: "checkbox", value: "yes", words: "onlyDoubtful" },
};

class Filters {
  // `cleared` are the parameters that a new filter makes meaningless.
  constructor(names, cleared = {}) {
    this.controls = names.map((name) => {
      const { type, value } = FILTERS[name];
      return type ? element("input", { name, type, ...(value && { value }) }) : element("select", { name, ariaLabel: label(name) });
    });
    this.node = element("form", { className: "filters", onsubmit: (event) => event.preventDefault() }, ...this.controls.map(withLabel));
    this.node.onchange = ({ target: { name, type, checked, value } }) => {
      // A date box reports a change at each digit of its year.
      if (type === "date" && value && !/^[12]\d{3}-/.test(value)) return;
      go(addressWith({ [name]: type === "checkbox" && !checked ? null : value, page: null, ...cleared }));
    };
  }

  show(parameters) {
    for (const control of this.controls) {
      const value = parameters[control.name] ?? "";
      const { all, options, type } = FILTERS[control.name];
      if (options) {
        const pairs = [["", label(all)], ...options()];
        if (!pairs.some(([own]) => own === value)) pairs.push([value, value]);
        redraw(control, pairs, ([own, words]) => element("option", { value: own }, words));
        control.hidden = pairs.length < 2;
      }
      if (type === "checkbox") control.checked = Boolean(value);
      else if (control.value !== value && (options || control !== document.activeElement)) control.value = value;
    }
  }
}

function withLabel(control) {
  const { type, words } = FILTERS[control.name];
  if (type === "search") return Object.assign(control, { placeholder: label("anyName"), ariaLabel: label("anyName") });
  if (!type) return control;
  return element("label", {}, ...(type === "checkbox" ? [control, " ", label(words)] : [label(control.name), " ", control]));
}

const pageNow = () => Number(parametersNow().page ?? 1);

function drawPager(parent, { total, rows }, cleared = {}) {
  const [page, last] = [pageNow(), Math.max(1, Math.ceil(total / rows))];
  const turn = (name, to) => link(addressWith({ page: to > 1 && to, ...cleared }), { rel: name }, label(name));
  redraw(parent, last > 1 || page > 1 ? [[location.search, last]] : [], () => element(
    "nav", { className: "pager" },
    page > 1 && turn("prev", Math.min(page - 1, last)), element("span", {}, label("page", page, last)), page < last && turn("next", page + 1),
  ));
}
