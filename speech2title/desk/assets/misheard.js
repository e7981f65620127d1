// After one mend of a name: the other places where it was misheard, and the glossary.
"use strict";

let lastMendedName = { heard: "", name: "", source: "" };

function offerName({ heard, name }, source) {
  lastMendedName = { heard, name, source };
  tell(label("mendedName", heard, name), " ", keyedButton("findName", "F", showOccurrences));
}

class Occurrences {
  constructor({ heard, name, source }) {
    Object.assign(this, { source, found: [], latest: null });
    const box = (name, value) => element("input", { name, value, maxLength: 100, oninput: () => this.find() });
    this.heard = box("heard", heard);
    this.name = box("name", name);
    this.glossary = element("input", { type: "checkbox", name: "glossary", checked: true });
    this.count = element("p", { role: "status" });
    this.list = element("ul", { className: "occurrences" });
    this.apply = element("button", { className: "primary", name: "apply" }, label("apply"));
    this.node = element(
      "form", { onsubmit: (event) => this.save(event) },
      element("p", { className: "names" }, element("label", {}, label("heardAs"), this.heard), element("label", {}, label("shouldBe"), this.name)),
      this.count, this.list, element("p", {}, element("label", {}, this.glossary, " ", label("addToGlossary"))), this.apply,
    );
  }

  async find() {
    const asked = { heard: this.heard.value.trim(), name: this.name.value.trim(), source: this.source };
    Object.assign(this, { latest: asked, found: [] });
    this.apply.disabled = true;
    this.list.replaceChildren();
    this.count.textContent = asked.heard && asked.name ? label("finding") : "";
    if (!asked.heard || !asked.name) return;
    const answer = await ask("occurrences", asked).catch(ifRefused(({ message }) => ({ message })));
    if (this.latest !== asked) return;
    this.count.textContent = answer.message ?? label(answer.has_more ? "firstOccurrences" : "occurrences", answer.requests.length);
    if (answer.message) return;
    Object.assign(this, { found: answer.requests, hasMore: answer.has_more });
    this.list.replaceChildren(...this.found.map((request) => this.line(request, asked)));
    this.apply.disabled = false;
    if (![this.heard, this.name].includes(document.activeElement)) this.apply.focus();
  }

  line(request, { heard, name }) {
    const where = [request.source, clock(request.start ?? null), request.field && label(request.field)].filter(Boolean).join(" · ");
    return element("li", {}, element(
      "label", {}, element("input", { type: "checkbox", checked: true }),
      element(
        "span", {}, element("small", {}, where), element("del", {}, ...marked(request.was, [patternOf(heard)])),
        element("ins", {}, ...marked(request.text ?? request.value, [patternOf(name)])),
      ),
    ));
  }

  async save(event) {
    event.preventDefault();
    const { heard, name } = this.latest;
    const boxes = this.list.querySelectorAll("input");
    const requests = this.found.filter((_, index) => boxes[index].checked);
    const glossary = this.glossary.checked ? name : null;
    const outcome = (requests.length || glossary) && change({ requests, glossary }, `${heard} → ${name} (${requests.length})`);
    if (!this.hasMore) return byId("dialog").close();
    this.apply.disabled = true;
    this.count.textContent = label("saving");
    await outcome;
    return this.find();
  }
}

function showOccurrences() {
  notify();
  const occurrences = new Occurrences({ ...lastMendedName, source: lastMendedName.source || parametersNow().source });
  showDialog(label("findName"), occurrences.node);
  if (lastMendedName.heard) byId("dialog").querySelector(".close").focus();
  occurrences.find();
}
