// A value that becomes a box to type in. Enter or leaving the box saves it, and Escape doesn't.
"use strict";

let openEditor = null;

class Editor {
  // `save` hears the text, and whether Enter was pressed.
  constructor(shown, { value, name, list, hint = "", save, isShort = Boolean(list) }) {
    closeEditor();
    Object.assign(this, { shown, save, hadFocus: shown.matches(":focus-visible") });
    this.box = element(isShort ? "input" : "textarea", { value, name, ariaLabel: label(name), placeholder: hint, title: hint, rows: 1 });
    if (list) this.box.setAttribute("list", list);
    this.form = element("form", { className: `editor ${name}`, onsubmit: (event) => event.preventDefault() }, this.box);
    this.box.onkeydown = (event) => this.press(event);
    this.box.oninput = () => this.fit();
    // A person who looks a name up in another window has not finished typing.
    this.box.onblur = () => document.hasFocus() && this.close({ keep: true });
    shown.hidden = true;
    shown.after(this.form);
    openEditor = this;
    this.fit();
    this.box.focus();
    this.box.setSelectionRange(isShort ? 0 : value.length, value.length);
  }

  fit() {
    if (this.box.tagName !== "TEXTAREA") return;
    this.box.style.height = "auto";
    this.box.style.height = `${this.box.scrollHeight + 2}px`;
  }

  press(event) {
    // While an input method is composing, Enter and Escape are its own. Safari says so only by 229.
    if (event.isComposing || event.keyCode === 229 || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    this.close({ keep: event.key === "Enter", byKey: true });
  }

  close({ keep, byKey = false }) {
    this.box.onblur = null;
    if (keep) this.save(this.box.value.replace(/\s*\n\s*/g, " ").trim(), byKey);
    openEditor = null;
    this.shown.hidden = false;
    if (byKey) (this.hadFocus ? this.shown : byId("view")).focus({ preventScroll: true });
    this.form.remove();
    drawWaitingSoon();
  }
}

const closeEditor = () => openEditor?.close({ keep: true });

// `options` are an Editor's. The button's `edit` opens it.
function editable(options, ...children) {
  const node = element("button", { type: "button", className: `field ${options.name}`, title: label("clickToEdit") }, ...children);
  node.onclick = node.edit = () => new Editor(node, options);
  node.classList.toggle("unsaved", Boolean(options.unsaved));
  return node;
}

addEventListener("pagehide", closeEditor);
