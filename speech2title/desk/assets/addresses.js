// Every view is a path and its parameters, so Back, reload and bookmarks work.
"use strict";

const parametersNow = () => Object.fromEntries(new URLSearchParams(location.search));

function address(path, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value || value === 0)).toString();
  return query ? `${path}?${query}` : path;
}

const addressWith = (changes) => address(location.pathname, { ...parametersNow(), ...changes });

function storyAddress({ source, id, snippet }, words = []) {
  return address("/programme", { source, id, t: snippet?.start, mark: words.join("\n") });
}

const link = (href, properties, ...children) => element("a", { href, ...properties }, ...children);

// Links to the whole of a list, as a file.
function drawDownloads(parent, list, parameters) {
  const file = (format) => link(address(`/download/${list}`, { ...parameters, format }), { download: "" }, format.toUpperCase());
  redraw(parent, [parameters], () => element("span", { className: "downloads" }, label("download"), ...["xlsx", "csv", "jsonl"].map(file)));
}

function go(url, { replace = false } = {}) {
  history.replaceState({ scrolled: byId("view").querySelector(".rows")?.scrollTop }, "");
  const isHere = url === location.pathname + location.search;
  history[replace || isHere ? "replaceState" : "pushState"](null, "", url);
  return showAddress();
}

addEventListener("popstate", () => showAddress());
addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href^='/']:not([download])");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  byId("view").focus();
  go(anchor.getAttribute("href"));
});
