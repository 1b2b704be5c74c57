"""Discord's limits on how fast a bot may ask, and on how much a message or a command may hold."""

from collections import deque
from dataclasses import dataclass

GLOBAL_PER_SECOND = 50
BAN_AT, BAN_WINDOW = 10_000, 600
"""So many answers of 401, 403 or 429 within so many seconds get the host banned."""
TIME_TO_ACKNOWLEDGE, TOKEN_LIFE, OLD_MESSAGE = 3, 15 * 60, 3600
BUCKETS = {
    "post": (5, 5),
    "edit": (5, 5),
    "delete": (5, 1),
    "token": (5, 2),
    "thread": (50, 300),
    "member": (5, 1),
    "old edit": (3, 6),
    "follow-up": (30, 60),
}
"""Requests in so many seconds. Discord promises none of these: they have been observed or reported."""


class Refusal(Exception):
    """An answer other than success, with Discord's JSON error code."""

    def __init__(self, status, code=0, headers=None, **fields):
        self.status, self.headers = status, headers or {}
        self.body = {"code": code, "message": f"The mock refuses with {status}"} | fields


def too_fast(retry_after, scope="user", code=0, headers=None):
    """Without `Via`, discord.py takes a 429 for a ban."""
    headers = (headers or {}) | {"Via": "1.1 google", "X-RateLimit-Scope": scope}
    headers["Retry-After"] = str(int(retry_after) + 1)
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    return Refusal(
        429, code, headers, retry_after=round(retry_after + 0.001, 3), **{"global": scope == "global"}
    )


@dataclass(slots=True)
class Bucket:
    """What is left of one route's allowance, for one channel, server or token."""

    remaining: int
    resets_at: float


class RateLimits:
    """The global limit, over any span of a second; the buckets; and the ban."""

    def __init__(self, now):
        self._now, self._buckets = now, {}
        self._recent, self._invalid = deque(maxlen=GLOBAL_PER_SECOND), deque(maxlen=BAN_AT)
        self.blocked_until = 0
        self.banned = False

    def count_globally(self):
        now = self._now()
        free_at = max(
            self.blocked_until, self._recent[0] + 1 if len(self._recent) == GLOBAL_PER_SECOND else 0
        )
        if now < free_at:
            raise too_fast(free_at - now, "global")
        self._recent.append(now)

    def count(self, name, key, code=0):
        """Take one request from a bucket, and return the headers that describe it."""
        now, (limit, seconds) = self._now(), BUCKETS[name]
        bucket = self._buckets.get((name, key))
        if not bucket or now >= bucket.resets_at:
            bucket = self._buckets[name, key] = Bucket(limit, now + seconds)
        bucket.remaining -= 1
        headers = {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, bucket.remaining)),
            "X-RateLimit-Reset": f"{bucket.resets_at:.3f}",
            "X-RateLimit-Reset-After": f"{bucket.resets_at - now + 0.001:.3f}",
        }
        if bucket.remaining < 0:
            raise too_fast(bucket.resets_at - now, code=code, headers=headers)
        return headers

    def note_answer(self, status):
        if status in (401, 403, 429):
            self._invalid.append(now := self._now())
            self.banned |= len(self._invalid) == BAN_AT and now - self._invalid[0] < BAN_WINDOW


def breaches_in_message(body):
    rows = [row["components"] for row in body.get("components") or []]
    controls = [control for row in rows for control in row]
    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    options = [option for control in controls for option in control.get("options", [])]
    return _over(
        content=([body.get("content") or ""], 2000),
        rows=([rows], 5),
        row=(rows, 5),
        label=([control.get("label") or "" for control in controls], 80),
        custom_id=(ids, 100),
        placeholder=([control.get("placeholder") or "" for control in controls], 150),
        options=([control.get("options", []) for control in controls], 25),
        option=(
            [option.get(part) or "" for option in options for part in ("label", "value", "description")],
            100,
        ),
        alt_text=([file.get("description") or "" for file in body.get("attachments") or []], 1024),
        nonce=([str(body.get("nonce", ""))], 25),
        choices=([body.get("choices", [])], 25),
        choice=([choice["name"] for choice in body.get("choices", [])], 100),
    ) + ["a repeated custom_id"] * (len(set(ids)) < len(ids))


def breaches_in_command(command):
    parts = list(_parts(command))
    texts = [max(_translations(part, field), key=len) for part in parts for field in ("name", "description")]
    return _over(
        command=(["".join(texts + [str(part.get("value", "")) for part in parts])], 8000),
        options=([part.get(field, []) for part in parts for field in ("options", "choices")], 25),
        name=([name for part in parts if "value" not in part for name in _translations(part, "name")], 32),
        description=([text for part in parts for text in _translations(part, "description")], 100),
    )


def _parts(command):
    yield command
    for part in command.get("options", []) + command.get("choices", []):
        yield from _parts(part)


def _translations(part, field):
    return [part.get(field, ""), *(part.get(f"{field}_localizations") or {}).values()]


def _over(**limits):
    return [
        f"{name} over {limit}: {value!r:.200}"
        for name, (values, limit) in limits.items()
        for value in values
        if (len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else len(value)) > limit
    ]
