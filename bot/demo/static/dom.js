// Small helpers for building the page.

export const byId = (id) => document.getElementById(id);

/** Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const drawnFrom = new WeakMap();

/** Whether `data` differs from what `node` was last drawn from. Redrawing would lose the reader's place. */
export function outdated(node, data) {
  const before = drawnFrom.get(node);
  drawnFrom.set(node, JSON.stringify(data));
  return before !== drawnFrom.get(node);
}

/** Give `parent` one child for each item, keeping the children whose key is still there. */
export function reconcile(parent, items, key, create, update) {
  const keys = items.map((item, index) => String(key(item, index)));
  const wanted = new Set(keys);
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (wanted.has(child.dataset.key)) kept.set(child.dataset.key, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const child = kept.get(keys[index]) ?? create(item);
    child.dataset.key = keys[index];
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    if (outdated(child, item)) update(child, item);
  });
}

/** Keep a count of the rows that are out of sight on a scrolling list, for the styles to show. A tap on it scrolls. */
export function countHiddenRows(list) {
  const count = () => {
    const foot = list.getBoundingClientRect().bottom;
    const below = [...list.children].filter((row) => row.getBoundingClientRect().bottom > foot + 1).length;
    list.dataset.more = below ? `▾ ${below} more` : "";
  };
  list.addEventListener("scroll", count);
  list.addEventListener("click", ({ target }) => target === list && list.scrollBy(0, list.clientHeight * 0.75));
  new ResizeObserver(count).observe(list);
  new MutationObserver(count).observe(list, { childList: true });
}

export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(element("p", {}, text));
  if (announcer.children.length > 5) announcer.firstChild.remove();
}
