// Records kept in the browser. Each has a key of its own, so no tab writes over another's.
"use strict";

class Store {
  // Records of another version are left alone, for the release that wrote them.
  constructor(name, version) {
    this.prefix = `speech2title:${name}:`;
    this.version = version;
    // What the browser refused to keep, and is lost when the tab closes.
    this.unstored = new Map();
  }

  // Oldest first.
  all() {
    const records = new Map(storedEntries(this.prefix).map(([, record]) => [record?.key, record]));
    return [...new Map([...records, ...this.unstored]).values()]
      .filter((record) => record?.version === this.version)
      .sort((first, second) => first.order - second.order);
  }

  add(fields) {
    const order = Math.max(Date.now(), (this.lastOrder ?? 0) + 1);
    this.lastOrder = order;
    const key = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
    return this.put({ version: this.version, key, order, ...fields });
  }

  put(record) {
    try {
      localStorage.setItem(this.prefix + record.key, JSON.stringify(record));
      this.unstored.delete(record.key);
    } catch {
      this.unstored.set(record.key, record);
    }
    return record;
  }

  remove(record) {
    this.unstored.delete(record.key);
    try {
      localStorage.removeItem(this.prefix + record.key);
    } catch {
      // With no storage, it was only in memory.
    }
  }

  onChangeElsewhere(listener) {
    addEventListener("storage", (event) => event.key?.startsWith(this.prefix) && listener());
  }
}

// The [key, value] pairs under a prefix. One that can't be read doesn't hide the others.
function storedEntries(prefix) {
  const attempt = (read) => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  const keys = attempt(() => Object.keys(localStorage)).filter((key) => key.startsWith(prefix));
  return keys.flatMap((key) => attempt(() => [[key, JSON.parse(localStorage.getItem(key))]]));
}
