// Requests to the demo, and who and where the visitor is.

import { byId } from "./dom.js";

const PATIENCE = 30_000;
const RETRY = 1000;

/** The person lasts for the tab, and the channel is in the address, so both outlive a reload. */
export const place = {
  get person() { return sessionStorage.getItem("person") ?? ""; },
  set person(name) { sessionStorage.setItem("person", name); },
  get channel() { return location.hash.match(/^#(\d{1,20})/)?.[1] ?? "0"; },
  get message() { return location.hash.match(/^#\d+\/(\d+)/)?.[1]; },
};

export async function request(action, body, cancel = new AbortController()) {
  const timer = setTimeout(() => cancel.abort(new Error("No answer")), PATIENCE);
  try {
    const response = await fetch(`/api/${action}`, {
      method: "POST",
      body: JSON.stringify({ person: place.person, channel: place.channel, ...body }),
      signal: cancel.signal,
    });
    if (!response.ok) throw new Error(response.statusText);
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

/** A private note above the message box. */
export function note(text) {
  byId("note").textContent = text;
}

/** Resolves to whether it was done. If not, a note says why. */
export async function act(action, body) {
  note("");
  const { mistake } = await request(action, body).catch(() => ({
    mistake: "That did not reach the demo. Try again.",
  }));
  if (mistake) note(mistake);
  return !mistake;
}

let watching = new AbortController();

/** Call `draw` with the screen now and after each change, until `watch` is called again. */
export async function watch(draw) {
  watching.abort();
  let version = "";
  for (let failures = 0; ; ) {
    const mine = (watching = new AbortController());
    const answer = await request("screen", { version }, mine).catch(() => null);
    if (watching !== mine) return;
    failures = answer?.screen ? 0 : failures + 1;
    showConnection(failures < 2);
    if (failures) {
      version = "";
      if (failures > 1) await new Promise((resolve) => setTimeout(resolve, RETRY));
      if (watching !== mine) return;
    } else {
      version = answer.version;
      draw(answer.screen);
    }
  }
}

function showConnection(live) {
  const text = live ? "" : "The demo has stopped, or can’t be reached. This page carries on if it comes back.";
  if (byId("status").textContent !== text) byId("status").textContent = text;
  document.body.classList.toggle("offline", !live);
  byId("messages").inert = !live;
}
