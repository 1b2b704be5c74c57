"""Discord's markdown as HTML. It is not CommonMark: lines stay lines, and it has subtext and mentions."""

import re
from collections.abc import Callable
from html import escape

Names = Callable[[int], str | None]
"""The name of the person or channel with this id."""

_BLOCK = re.compile(
    r"```(?:[\w+-]*\n)?(?P<code>(?s:.+?))\n?```\n?"
    r"|>>> (?P<rest>(?s:.*))"
    r"|(?P<quote>(?:> .*\n?)+)"
    r"|(?P<mark>\#{1,3}|-\#|[ ]*[-*]) +(?P<marked>\S.*)\n?"
    r"|(?P<line>.+?(?=```(?s:.+?)```)|.+\n?|\n)"
)
_INLINE = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"
    r"|(?P<ticks>``?)(?P<code>.+?)(?P=ticks)"
    r"|<@!?(?P<person>\d{1,20})>"
    r"|<\#(?P<channel>\d{1,20})>"
    r"|</(?P<command>[\w -]+):\d+>"
    r"|<t:(?P<time>-?\d{1,12})(?::(?P<style>[tTdDfFR]))?>"
    r"|\[(?P<label>(?:\\.|[^\[\]\\])+)\]\(<?(?P<target>https?://[^\s<>()]+)>?\)"
    r"|<(?P<bracketed>https?://[^\s<>]+)>"
    r"|(?P<address>https?://[^\s<>]*[^\s<>.,:;\"')\]])"
    r"|(?P<pair>\*\*|__|~~|\|\|)(?P<paired>(?:\\.|[^\\])+?)(?P=pair)(?![*_](?<=\*{3}|_{3}))"
    r"|\*(?P<starred>(?!\s)(?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)"
    r"|\b_(?P<underscored>(?:\\.|[^\\_])+?)_\b"
)
_PAIRS = {
    "**": "<strong>{}</strong>",
    "__": "<u>{}</u>",
    "~~": "<s>{}</s>",
    "||": '<span class="spoiler" tabindex="0">{}</span>',
}
_MARKS = {"#": "<h2>{}</h2>", "##": "<h3>{}</h3>", "###": "<h4>{}</h4>", "-#": '<p class="subtext">{}</p>'}
_DISCORD_LINK = re.compile(r"https://discord\.com/channels/(?:\d+|@me)/(\d{1,20})(/\d{1,20})?/?")
_DEEPEST = 8


def to_html(text: str, names: Names) -> str:
    return "".join(_block(block, names) for block in _BLOCK.finditer(text.strip()))


def local_address(url: str) -> str:
    """A link to a channel or message leads to its place in the page. Other links stay as they are."""
    found = _DISCORD_LINK.fullmatch(url)
    return f"#{found[1]}{found[2] or ''}" if found else url


def _block(block: re.Match[str], names: Names) -> str:
    if block["code"]:
        return f"<pre>{escape(block['code'])}</pre>"
    if block["rest"] or block["quote"]:
        quoted = block["rest"] or re.sub("(?m)^> ", "", block["quote"])
        unnested = re.sub(r"(?m)^\s*>", r"\\>", quoted)
        return f"<blockquote>{to_html(unnested, names)}</blockquote>"
    if block["mark"]:
        return _MARKS.get(block["mark"], '<p class="item">{}</p>').format(_inline(block["marked"], names))
    line = _inline(block[0].removesuffix("\n"), names)
    return f"<p>{line or '<br>'}</p>"


def _inline(text: str, names: Names, depth: int = 0) -> str:
    html, done = [], 0
    for found in _INLINE.finditer(text) if depth < _DEEPEST else ():
        html += [escape(text[done : found.start()]), _span(found, names, depth + 1)]
        done = found.end()
    return "".join(html) + escape(text[done:])


def _span(found: re.Match[str], names: Names, depth: int) -> str:
    if found["escaped"]:
        return escape(found["escaped"])
    if found["code"]:
        return f"<code>{escape(found['code'])}</code>"
    if found["person"]:
        return f'<span class="mention">@{escape(names(int(found["person"])) or "unknown-user")}</span>'
    if found["channel"]:
        return _channel_link(f"#{found['channel']}", found["channel"], names)
    if found["command"]:
        return f'<button class="mention command">/{escape(found["command"])}</button>'
    if found["time"]:
        return f'<time data-unix="{found["time"]}" data-style="{found["style"] or "f"}"></time>'
    if found["label"]:
        return _link(found["target"], _inline(found["label"], names, depth))
    if url := found["bracketed"] or found["address"]:
        ours = _DISCORD_LINK.fullmatch(url)
        return _channel_link(local_address(url), ours[1], names) if ours else _link(url, escape(url))
    if found["pair"]:
        return _PAIRS[found["pair"]].format(_inline(found["paired"], names, depth))
    return f"<em>{_inline(found['starred'] or found['underscored'], names, depth)}</em>"


def _channel_link(address: str, channel: str, names: Names) -> str:
    label = escape(names(int(channel)) or "unknown") + (" › message" if "/" in address else "")
    return f'<a class="mention" href="{address}">#{label}</a>'


def _link(url: str, html: str) -> str:
    address = local_address(url)
    elsewhere = ' target="_blank" rel="noreferrer"' if address == url else ""
    return f'<a href="{escape(address)}"{elsewhere}>{html}</a>'
