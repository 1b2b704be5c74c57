// One message. An edit changes only the parts that differ, so focus and a tap under way are kept.

import { act } from "./api.js";
import { labelled, openMenu, openPicture } from "./dialogs.js";
import { element, outdated, reconcile } from "./dom.js";
import { writeTimes } from "./times.js";

const STYLES = { 1: "primary", 3: "success", 4: "danger" };
const WIDEST = 550;
const TALLEST = 350;

export function createMessage({ id, author, bot, time, private: isPrivate }) {
  const sent = element("time");
  Object.assign(sent.dataset, { unix: Date.parse(time) / 1000, style: "t" });
  const dismiss = element("button", { className: "link", onclick: () => act("dismiss", { message: id }) }, "Dismiss message");
  return element(
    "article",
    { tabIndex: -1, ariaLabel: isPrivate ? `${author}, only to you` : author },
    element("div", { className: "reply" }),
    element(
      "header",
      {},
      element("span", { className: "avatar", ariaHidden: "true" }, bot ? "🐪" : author[0]),
      element("strong", {}, author),
      bot && element("span", { className: "tag" }, "APP"),
      sent,
    ),
    element("div", { className: "text" }),
    element("div", { className: "files" }),
    element("div", { className: "rows" }),
    isPrivate && element("footer", { lang: "en" }, "Only you can see this · ", dismiss),
  );
}

export function updateMessage(article, message) {
  const [reply, header, text, files, rows] = article.children;
  for (const mark of ["private", "mentioned", "pinged", "grouped"]) article.classList.toggle(mark, message[mark]);
  if (message.pinged && !header.querySelector(".ping")) {
    header.append(element("span", { className: "ping", lang: "en" }, "🔔 Pinged you"));
  }
  if (outdated(reply, message.reply)) reply.replaceChildren(...replyHeader(message.reply));
  // The server has escaped everything in `html` that came from a person or the bot.
  if (outdated(text, message.html)) text.innerHTML = message.html;
  reconcile(files, message.files, (file, index) => `${index} ${Boolean(file.size)}`, createFile, updateFile);
  reconcile(rows, message.rows, (_, index) => index, () => element("div", { className: "row" }), (row, controls) => {
    // A button with another verb is another button, or Enter on Start would next take a ticket.
    const key = (control, index) => `${index} ${control.type} ${control.custom_id?.split(":")[0]}`;
    const create = (control) => element(control.url ? "a" : "button");
    reconcile(row, controls, key, create, (node, control) => updateControl(node, control, message.id));
  });
  writeTimes(article);
}

function replyHeader(reply) {
  if (!reply) return [];
  if (reply.text) return [element("em", { lang: "en" }, reply.text)];
  const quoted = element("div", { innerHTML: reply.html });
  return [element("a", { href: reply.address, tabIndex: -1 }, quoted.textContent || "See the message")];
}

function createFile({ size }) {
  if (!size) return element("a", { className: "download" });
  const picture = element("img", { loading: "lazy" });
  return element("button", { className: "picture", ariaHasPopup: "dialog", onclick: () => openPicture(picture) }, picture);
}

function updateFile(node, { name, address, alt, size }) {
  if (!size) return Object.assign(node, { href: address, download: name, textContent: `📄 ${name}` });
  const [width, height] = size;
  node.style.width = `${Math.min(width, WIDEST, (TALLEST * width) / height)}px`;
  Object.assign(node.firstChild, { src: address, alt: alt ?? name, width, height });
}

function updateControl(node, control, message) {
  if (control.url) {
    const target = control.url.startsWith("#") ? "" : "_blank";
    const href = /^(#|https?:)/.test(control.url) ? control.url : "";
    return Object.assign(node, { className: "button", href, target, rel: "noreferrer", textContent: `${labelled(control)} ↗` });
  }
  async function press(...values) {
    node.ariaBusy = "true";
    await act("press", { message, custom_id: control.custom_id, values });
    node.ariaBusy = null;
  }
  node.dataset.id = control.custom_id;
  node.disabled = Boolean(control.disabled);
  if (control.options) {
    const chosen = control.options.find((option) => option.default);
    const textContent = chosen ? labelled(chosen) : (control.placeholder ?? "Make a selection");
    Object.assign(node, { className: "select", ariaHasPopup: "listbox", textContent, onclick: () => openMenu(control, press) });
  } else {
    const className = `button ${STYLES[control.style] ?? ""}`;
    Object.assign(node, { className, textContent: labelled(control), onclick: () => press() });
  }
}
