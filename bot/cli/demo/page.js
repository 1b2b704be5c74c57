// Appended to the preview's script. A block, so that no name declared here clashes with one of its own.
{
  const channel = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  const people = document.getElementById("viewer-picker");

  document.title = "Camel Up demo";
  document.querySelector(".preview-brand").textContent = "🐪 Camel Up";
  people.parentElement.firstChild.textContent = people.ariaLabel = "Playing as";

  // The preview would fetch 30 MB of fonts at once. The browser fetches those that the text needs.
  Object.assign(document.fonts, { load: async () => [], check: () => true });

  // Follow the foot of the channel until the reader scrolls back; any action returns there.
  // An open menu stays where it is, whatever is posted around it.
  let following = true;
  let browsingUntil = 0;
  let menuTop = null;
  const openMenu = () => messages.querySelector(".select-trigger[aria-expanded=true]");
  function keepPlace() {
    const menu = openMenu();
    if (menu && menuTop !== null) channel.scrollBy(0, menu.getBoundingClientRect().top - menuTop);
    else if (following) channel.scrollTo(0, channel.scrollHeight);
  }
  // The preview closes a menu that is out of sight, after its own scrolling and just after this call of its.
  updateCaptureRecipe = keepPlace;
  const scrollTop = Object.getOwnPropertyDescriptor(Element.prototype, "scrollTop");
  Object.defineProperty(channel, "scrollTop", {
    get: scrollTop.get,
    set: (top) => { if (!following && !openMenu()) scrollTop.set.call(channel, top); },
  });
  for (const gesture of ["wheel", "touchmove", "keydown", "pointermove"]) {
    channel.addEventListener(gesture, (event) => {
      if (gesture !== "pointermove" || event.buttons) browsingUntil = Date.now() + 1000;
    }, { passive: true });
  }
  channel.addEventListener("scroll", () => {
    if (Date.now() < browsingUntil) {
      following = channel.scrollHeight - channel.scrollTop - channel.clientHeight < 40;
      menuTop = openMenu()?.getBoundingClientRect().top ?? null;
    }
  });
  for (const action of ["click", "submit", "change"]) {
    document.addEventListener(action, ({ target }) => {
      menuTop = target.closest(".select-trigger")?.getBoundingClientRect().top ?? null;
      if (action !== "click" || target.closest(".component-button, .select-option, #take-turn, #new-messages")) {
        following = true;
        browsingUntil = 0;
      }
    }, true);
  }
  const sizes = new ResizeObserver(keepPlace);
  sizes.observe(messages);
  sizes.observe(channel);

  // A message keeps room for its picture, which the preview loads afresh whenever a menu opens.
  messages.addEventListener("load", ({ target }) => {
    if (!target.matches(".attachment-image")) return;
    target.closest("article").style.setProperty("--shape", target.naturalWidth / target.naturalHeight);
  }, true);

  // One tap to become whoever the board is waiting for.
  const takeTurn = Object.assign(document.createElement("button"), { id: "take-turn", hidden: true });
  people.parentElement.before(takeTurn);
  takeTurn.addEventListener("click", () => {
    people.value = takeTurn.value;
    people.dispatchEvent(new Event("change"));
  });
  function offerTurn() {
    const board = [...messages.querySelectorAll("article:has(.component-button):not(:has(.message-ephemeral-note))")].at(-1);
    const pinged = [...board?.querySelectorAll(".mention") ?? []].map((mention) => mention.textContent);
    const awaited = [...people.options].filter((person) => pinged.includes(`@${person.text}`));
    takeTurn.hidden = !awaited.length || awaited.some((person) => person.selected);
    if (!takeTurn.hidden) Object.assign(takeTurn, { value: awaited[0].value, textContent: `Play ${awaited[0].text}` });
  }
  new MutationObserver(offerTurn).observe(messages, { childList: true, subtree: true });

  // Deadlines count down, as they do in Discord.
  const relative = new Intl.RelativeTimeFormat("en");
  setInterval(() => {
    for (const time of messages.querySelectorAll("time.discord-timestamp")) {
      const seconds = (new Date(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = [["day", 86400], ["hour", 3600], ["minute", 60]]
        .find(([, size]) => Math.abs(seconds) >= 1.5 * size) ?? ["second", 1];
      time.textContent = relative.format(Math.round(seconds / size), unit);
    }
  }, 1000);
}
