// Appended to the preview's script. A block, so that no name here clashes with one of its own.
{
  const channel = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  const people = document.getElementById("viewer-picker");

  document.title = "Camel Up demo";
  document.querySelector(".preview-brand").textContent = "🐪 Camel Up";
  people.parentElement.firstChild.textContent = people.ariaLabel = "Playing as";

  // The preview would fetch 30 MB of fonts at once. The browser fetches those that the text needs.
  Object.assign(document.fonts, { load: async () => [], check: () => true });

  // Follow the foot of the channel, until the reader scrolls back. Any action returns there.
  let following = true;
  let browsingUntil = 0;
  const toFoot = () => { if (following) channel.scrollTop = channel.scrollHeight; };
  for (const gesture of ["wheel", "touchmove", "keydown", "pointermove"]) {
    channel.addEventListener(gesture, (event) => {
      if (gesture !== "pointermove" || event.buttons) browsingUntil = Date.now() + 1000;
    }, { passive: true });
  }
  channel.addEventListener("scroll", () => {
    if (Date.now() < browsingUntil) following = channel.scrollHeight - channel.scrollTop - channel.clientHeight < 40;
  });
  for (const action of ["click", "submit", "change"]) {
    document.addEventListener(action, (event) => {
      if (action !== "click" || event.target.closest(".component-button, #take-turn, #new-messages")) {
        following = true;
        browsingUntil = 0;
      }
    }, true);
  }
  const sizes = new ResizeObserver(toFoot);
  sizes.observe(messages);
  sizes.observe(channel);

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
