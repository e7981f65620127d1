// The form for a story's title and topic. Each keystroke is stored, so leaving it loses nothing.
"use strict";

class EditForm {
  constructor(story, detail, onClose) {
    Object.assign(this, { story, detail, onClose, made: {}, seen: {}, inputs: {} });
    for (const field of ["title", "topic"]) {
      this.seen[field] = valueOf(story, field) ?? "";
      const oninput = () => this.store(field);
      this.inputs[field] = element("input", { name: field, value: this.seen[field], ariaLabel: label(field), oninput });
    }
    this.inputs.title.required = true;
    this.inputs.topic.setAttribute("list", "topics");
    const choices = detail.alternatives.map((text) => button(text, () => {
      this.inputs.title.value = text;
      this.store("title");
    }));
    this.node = element(
      "form", { className: "edit" }, this.inputs.title, this.inputs.topic,
      element("button", { className: "primary" }, label("keep")),
      button(label("cancel"), () => this.cancel()),
      story.edits && button(label("undoMine"), () => this.undo()),
      choices.length && element("p", {}, label("alternatives"), ...choices),
    );
    this.node.onsubmit = (event) => this.keep(event);
    this.node.onkeydown = (event) => event.key === "Escape" && !event.isComposing && this.cancel();
  }

  // Takes back what this form has stored for the field, unless it has been saved since.
  takeBack(field) {
    const own = editStore.all().find((edit) => edit.key === this.made[field]?.key);
    if (own?.savedIn) this.seen[field] = own.value;
    else if (own) editStore.remove(own);
    delete this.made[field];
    placeEdits();
  }

  store(field) {
    this.takeBack(field);
    const [value, current] = [this.inputs[field].value.trim(), valueOf(this.story, field) ?? ""];
    if (current !== this.seen[field]) notify(label("changedMeanwhile", current));
    if (value && value !== current) this.made[field] = addEdit(this.story, this.detail, field, value);
    showEdits();
  }

  // Keeping a title as it stands approves it, unless the topic was all that changed.
  keep(event) {
    event.preventDefault();
    if (!this.made.topic && !hasOwnTitle(this.story)) addEdit(this.story, this.detail, "title", this.story.title);
    this.onClose();
  }

  cancel() {
    for (const field of Object.keys(this.made)) this.takeBack(field);
    this.onClose();
  }

  undo() {
    if (this.story.edits) withdrawEdits(this.story, this.detail);
    this.onClose();
  }
}
