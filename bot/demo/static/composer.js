// The message box. It is plain text, which the demo reads and suggests endings for.

import { act, note, request } from "./api.js";
import { focusNewest, jumpToPresent } from "./channel.js";
import { byId, countHiddenRows, element } from "./dom.js";

const NOTHING = { title: "", suggestions: [], completes: false };
const line = byId("line");
const list = byId("suggestions");
countHiddenRows(list);

let offer = NOTHING;
let active = -1;
let latest = Promise.resolve();

function suggest() {
  const mine = (latest = request("suggest", { text: line.value }).catch(() => NOTHING).then((answer) => {
    if (latest === mine) show(answer.suggestions ? answer : NOTHING);
  }));
}

export function closeSuggestions() {
  latest = Promise.resolve();
  show(NOTHING);
}

function show(next) {
  offer = next;
  byId("offer").hidden = !offer.title;
  byId("offer-title").textContent = offer.title;
  line.ariaExpanded = String(offer.suggestions.length > 0);
  list.replaceChildren(...offer.suggestions.map(({ label, detail, line: picked }, index) => element(
    "div",
    { id: `suggestion-${index}`, role: "option", onclick: () => write(picked) },
    element("span", {}, label),
    element("small", {}, detail),
  )));
  list.scrollTop = 0;
  highlight(offer.completes && offer.suggestions.length ? 0 : -1);
}

function highlight(index) {
  active = index;
  [...list.children].forEach((row, place) => (row.ariaSelected = String(place === index)));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  line.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

function write(text) {
  line.value = text;
  line.focus();
  line.scrollLeft = line.scrollWidth;
  line.dispatchEvent(new Event("input"));
}

async function send() {
  const text = line.value;
  if (!text) return;
  closeSuggestions();
  line.value = "";
  if (await act("send", { text })) jumpToPresent();
  else line.value ||= text;
}

line.addEventListener("input", () => {
  note("");
  highlight(-1);
  suggest();
});

line.addEventListener("keydown", async (event) => {
  const count = offer.suggestions.length;
  if (event.isComposing) return;
  if (event.key === "Enter") {
    event.preventDefault();
    // The list on show may be that of an earlier keystroke.
    await latest;
    if (active >= 0) write(offer.suggestions[active].line);
    else send();
  } else if (event.key === "Tab" && !event.shiftKey && active >= 0) {
    event.preventDefault();
    write(offer.suggestions[active].line);
  } else if (count && ["ArrowDown", "ArrowUp"].includes(event.key)) {
    event.preventDefault();
    highlight(event.key === "ArrowDown" ? (active + 1) % count : (Math.max(active, 0) + count - 1) % count);
  } else if (event.key === "ArrowUp") {
    event.preventDefault();
    focusNewest();
  } else if (event.key === "Escape") {
    closeSuggestions();
    note("");
  }
});

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
byId("commands").onclick = () => write("/");
byId("note").onclick = () => note("");
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === line || event.target.closest("dialog")) return;
  event.preventDefault();
  write("/");
});
// Picking a suggestion must not take the focus, which would close a phone's keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("click", (event) => {
  if (event.target.matches(".mention.command")) write(`${event.target.textContent} `);
  else if (!event.composedPath().includes(byId("composer"))) closeSuggestions();
});
