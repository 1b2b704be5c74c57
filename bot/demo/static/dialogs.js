// A menu's options and an enlarged picture. As dialogs, they stay put whatever is posted meanwhile.

import { byId, countHiddenRows, element } from "./dom.js";

const options = byId("options");
countHiddenRows(options);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.matches(".close, #frame")) dialog.close();
  });
}

export const labelled = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

export function openMenu(menu, pick) {
  byId("menu-title").textContent = menu.placeholder ?? "Make a selection";
  options.replaceChildren(...menu.options.map((option) => element(
    "button",
    {
      role: "option",
      ariaSelected: String(Boolean(option.default)),
      onclick() {
        byId("menu").close();
        pick(option.value);
      },
    },
    element("span", {}, labelled(option)),
    option.description && element("small", {}, option.description),
  )));
  byId("menu").showModal();
  options.scrollTop = 0;
  (options.querySelector("[aria-selected=true]") ?? options.firstChild).focus();
}

options.addEventListener("keydown", (event) => {
  const next = {
    ArrowDown: event.target.nextSibling,
    ArrowUp: event.target.previousSibling,
    Home: options.firstChild,
    End: options.lastChild,
  }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  next?.focus();
});

export function openPicture({ src, alt }) {
  Object.assign(byId("enlarged"), { src, alt });
  byId("caption").textContent = alt;
  byId("zoom").ariaPressed = "false";
  byId("viewer").showModal();
}

byId("zoom").onclick = byId("enlarged").onclick = () => {
  byId("zoom").ariaPressed = String(byId("zoom").ariaPressed === "false");
};
