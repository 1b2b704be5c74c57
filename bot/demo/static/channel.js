// The list of messages: where it is scrolled to, where the focus is, and what a screen reader is told.

import { announce, byId, reconcile } from "./dom.js";
import { createMessage, updateMessage } from "./message.js";

const GROUPED_WITHIN = 7 * 60_000;
const scroller = byId("scroller");
const list = byId("messages");

let following = true;
let lastTop = 0;

function keepPlace() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
  byId("to-present").hidden = following;
}

export function jumpToPresent() {
  following = true;
  keepPlace();
}

/** Only scrolling up leaves the foot. A message that grows does not. */
function noticeScrolling() {
  const atFoot = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
  following = atFoot || (following && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
  byId("to-present").hidden = following;
}

scroller.addEventListener("scroll", noticeScrolling);
const sizes = new ResizeObserver(keepPlace);
sizes.observe(scroller);
sizes.observe(byId("content"));
byId("to-present").onclick = () => {
  jumpToPresent();
  focusNewest();
};

/** `fresh` is true for another channel or person, whose messages are not news. */
export function drawMessages(messages, fresh) {
  noticeScrolling();
  const focused = document.activeElement.closest("article, #messages");
  if (fresh) list.replaceChildren();
  const grouped = messages.map((message, index) => ({ ...message, grouped: continues(messages[index - 1], message) }));
  let answered = null;
  reconcile(list, grouped, (message) => message.id, createMessage, (article, message) => {
    const before = lines(article);
    updateMessage(article, message);
    // Of an edit, only the lines that changed are read out.
    const news = lines(article).filter((line) => !before.includes(line));
    if (fresh || !news.length) return;
    announce([message.pinged && !before.length ? "Pinged you." : "", ...news].join("\n"));
    if (message.private && !before.length) answered = article;
  });
  if (fresh || answered) following = true;
  keepPlace();
  const focusLost = !document.activeElement.closest("article") || document.activeElement.disabled;
  if (focused && answered) answered.focus({ preventScroll: true });
  else if (focused && focusLost) focusControls(focused);
}

/** As in Discord, a run of messages by one author has one heading. A ping keeps its own, to be marked. */
function continues(previous, message) {
  if (!previous || message.reply || message.pinged || message.private || previous.private) return false;
  return previous.author === message.author && Date.parse(message.time) - Date.parse(previous.time) < GROUPED_WITHIN;
}

const lines = (article) => [...article.querySelector(".text").children].map((line) => line.textContent);

/** A message with buttons: `preferred` if it still is one, or else the newest. An empty list keeps the focus for its first. */
export function focusControls(preferred) {
  const usable = [...list.querySelectorAll("article:has(.row)")];
  (usable.includes(preferred) ? preferred : (usable.at(-1) ?? list.lastChild ?? list)).focus({ preventScroll: true });
}

export function focusNewest() {
  list.lastChild?.focus();
}

export function showMessage(id) {
  const article = [...list.children].find((child) => child.dataset.key === id);
  if (!article) return false;
  article.scrollIntoView({ block: "center" });
  article.focus({ preventScroll: true });
  article.animate({ background: ["#5865f255", "transparent"] }, 1500);
  noticeScrolling();
  return true;
}

list.addEventListener("keydown", (event) => {
  const article = event.target.closest("article");
  const next = { ArrowUp: article?.previousSibling, ArrowDown: article?.nextSibling ?? byId("line") }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
