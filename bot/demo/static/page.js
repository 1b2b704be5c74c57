// The frame of the page: channels, who the visitor is, who plays themselves, and the language.

import { act, note, place, watch } from "./api.js";
import { drawMessages, focusControls, showMessage } from "./channel.js";
import { closeSuggestions } from "./composer.js";
import { announce, byId, element, outdated, reconcile } from "./dom.js";
import { setAhead } from "./times.js";

let screen = null;

function draw(next) {
  const moved = screen?.me !== next.me || screen.channel.id !== next.channel.id || screen.language !== next.language;
  screen = next;
  byId("messages").lang = screen.language;
  byId("title").textContent = screen.channel.title;
  byId("topic").textContent = screen.channel.topic;
  byId("date").textContent = `Today is ${setAhead(screen.skipped)}.`;
  drawChannels();
  drawPeople();
  drawShortcut();
  drawOptions(byId("language"), Object.entries(screen.languages), screen.language);
  drawMessages(screen.messages, moved);
  if (place.message && !showMessage(place.message)) note("That message is gone.");
  if (location.hash !== `#${screen.channel.id}`) history.replaceState(null, "", `#${screen.channel.id}`);
  Object.assign(document.body.dataset, { person: screen.me, channel: screen.channel.title });
}

function drawChannels() {
  const create = () => element("li", {}, element("a", { onclick: () => showSidebar(false) }));
  const listed = screen.channels.map((channel) => ({ ...channel, open: channel.id === screen.channel.id }));
  reconcile(byId("channels"), listed, (channel) => channel.id, create, (item, channel) => {
    const { id, title, kind, news, pings, open } = channel;
    const name = kind === "dm" ? "Direct messages" : title;
    const link = Object.assign(item.firstChild, { href: `#${id}`, className: kind, textContent: name });
    if (pings > Number(link.dataset.mark || 0)) announce(`You were pinged in ${name}.`);
    link.ariaCurrent = open ? "page" : null;
    mark(link, name, news, pings);
  });
  const pings = screen.channels.reduce((sum, channel) => sum + channel.pings, 0);
  mark(byId("open-sidebar"), "Channels and settings", screen.channels.some((channel) => channel.news), pings);
  document.title = `${pings ? `(${pings}) ` : ""}${screen.channel.title} · Camel Up demo`;
}

/** A dot for news and a number for pings, with the same in words. */
function mark(node, name, news, pings) {
  if (news) node.dataset.mark = pings || "";
  else delete node.dataset.mark;
  node.ariaLabel = name + (pings ? `, ${pings} ${pings > 1 ? "pings" : "ping"}` : news ? ", unread" : "");
}

function drawPeople() {
  const { people, me } = screen;
  drawOptions(byId("person"), people.map(({ name, automatic }) => [name, automatic ? `${name} 🤖` : name]), me);
  const create = ({ name }) => element("label", {}, element("input", { type: "checkbox", value: name }), name);
  reconcile(byId("automatic"), people, (person) => person.name, create, (label, { automatic }) => {
    label.firstChild.checked = automatic;
  });
}

/** One tap to become whoever the board is waiting for, or to fill a game that is open. */
function drawShortcut() {
  const { people, me, joinable } = screen;
  const shortcut = byId("shortcut");
  const awaited = people.filter((person) => person.awaited && !person.automatic).map((person) => person.name);
  const other = awaited.includes(me) ? undefined : awaited[0];
  const hidden = !other && !(joinable && people.every((person) => !person.automatic));
  if (hidden && document.activeElement === shortcut) focusControls();
  shortcut.hidden = hidden;
  shortcut.textContent = other ? `Play ${other}` : "Let others play";
  shortcut.onclick = () => (other ? become(other) : setAutomatic(everyoneElse()));
}

function drawOptions(select, options, value) {
  if (!outdated(select, [options, value])) return;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  select.value = value;
}

function become(name) {
  place.person = name;
  reload();
}

function reload() {
  note("");
  closeSuggestions();
  watch(draw);
}

function showSidebar(shown) {
  if (shown === document.body.classList.contains("sidebar-open")) return;
  document.body.classList.toggle("sidebar-open", shown);
  document.querySelector("main").inert = shown;
  (shown ? byId("channels").querySelector("[aria-current]") : byId("open-sidebar"))?.focus();
}

const setAutomatic = (values) => act("autoplay", { values });
const everyoneElse = () => screen.people.map((person) => person.name).filter((name) => name !== screen.me);

byId("person").onchange = ({ target }) => become(target.value);
byId("language").onchange = ({ target }) => act("language", { text: target.value });
byId("open-autoplay").onclick = () => {
  showSidebar(false);
  byId("autoplay").showModal();
};
byId("skip").onclick = async () => (await act("skip")) && announce("A day has passed.");
byId("everyone-else").onclick = () => setAutomatic(everyoneElse());
byId("nobody").onclick = () => setAutomatic([]);
byId("automatic").onchange = () => setAutomatic([...byId("automatic").querySelectorAll(":checked")].map((box) => box.value));
byId("open-sidebar").onclick = () => showSidebar(true);
byId("close-sidebar").onclick = () => showSidebar(false);
document.body.addEventListener("click", ({ target }) => target === document.body && showSidebar(false));
addEventListener("keydown", ({ key }) => key === "Escape" && showSidebar(false));
matchMedia("(max-width: 760px)").onchange = () => showSidebar(false);
addEventListener("hashchange", reload);
reload();
