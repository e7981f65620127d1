// Asking the server.
"use strict";

const UNREACHABLE = 0;
const NO_TOKEN = 401;
const UNAVAILABLE = 503;

// What /api/catalogue last said.
let catalogue = null;

class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  get mayPass() {
    return [UNREACHABLE, NO_TOKEN, UNAVAILABLE].includes(this.status);
  }
}

async function answerTo(url, options) {
  let response, text;
  try {
    response = await fetch(url, options);
    text = await response.text();
  } catch {
    throw new Refusal(UNREACHABLE, label("unreachable"));
  }
  if (response.status === NO_TOKEN) throw new Refusal(NO_TOKEN, label("needsToken"));
  const answer = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : { error: text };
  if (!response.ok) throw new Refusal(response.status, translated(answer.error));
  return answer;
}

const ask = (name, parameters = {}) => answerTo(address(`/api/${name}`, parameters));

function post(name, body) {
  return answerTo(`/api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

// For `catch`: a refusal goes to `handle`, and a fault in our own code goes on up.
const ifRefused = (handle) => (error) => {
  if (!(error instanceof Refusal)) throw error;
  return handle(error);
};
