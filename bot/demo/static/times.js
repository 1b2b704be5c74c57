// Discord's timestamps, in the reader's language and time zone. Relative ones count down.

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  day: { dateStyle: "full" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = [["year", 31_536_000], ["month", 2_592_000], ["day", 86_400], ["hour", 3600], ["minute", 60]];

let skipped = 0;

/** Puts the page's clock as many seconds ahead as the demo's, and returns its date in words. */
export function setAhead(seconds) {
  skipped = seconds;
  return written(Date.now() / 1000 + skipped, "day", "en-GB");
}

export function writeTimes(within, selector = "time[data-unix]") {
  for (const time of within.querySelectorAll(selector)) {
    const text = written(Number(time.dataset.unix), time.dataset.style, time.closest("[lang]").lang);
    if (time.textContent !== text) time.textContent = text;
  }
}

function written(unix, style, language) {
  if (style !== "R") return new Date(unix * 1000).toLocaleString(language, STYLES[style]);
  const seconds = unix - Date.now() / 1000 - skipped;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
}

setInterval(() => {
  if (!document.body.classList.contains("offline")) writeTimes(document, "time[data-style=R]");
}, 1000);
