"""Discord's HTTP API: the routes that the bot uses, with their limits and their errors."""

import json
import re

from aiohttp import web

from tests.mock import limits, model
from tests.mock.limits import RateLimits, Refusal
from tests.mock.model import APPLICATION, BOT, EPHEMERAL, LOADING, OWNER, TOKEN, Channel
from tests.mock.network import Request

NONCE_LIFE = 120
"""Discord says "a few minutes"."""


class Api:
    """It answers each request, and keeps a log of them."""

    def __init__(self, store, network):
        self._store, self._network = store, network
        self.limits = RateLimits(store.now)
        self.requests = []
        self.breaches = []
        """What only a faulty bot would send: too long a text, or an unknown route."""
        self.public = False
        self._nonces = {}

    async def serve(self, http):
        if http.path.rstrip("/") in ("", "/gateway"):
            return await self._store.gateway.serve(http)
        request = Request(http.method, http.path, self._store.now())
        try:
            raw = await http.content.read()
        except ConnectionError:  # The bot was killed while it spoke.
            return web.Response(status=400)
        body = _json_in(raw) if raw else dict(http.query)
        if isinstance(body, dict):
            message = body.get("data", body)
            request.files = tuple(f["filename"] for f in message.get("attachments") or () if "filename" in f)
            request.text, request.private = message.get("content"), bool(message.get("flags", 0) & EPHEMERAL)
        self.requests.append(request)
        if not await self._network.carry(request, len(raw), lambda: http.transport is not None):
            return web.Response(status=400)
        response = self._respond(request, body, http.headers.get("Authorization"))
        request.status = response.status
        self.limits.note_answer(response.status)
        if response.status < 300 and (fault := self._network.strikes("lose", request)):
            await fault.ended.wait()
            if http.transport:
                http.transport.abort()
        return response

    def forget_nonce(self, message):
        """As after a few minutes."""
        del self._nonces[message.nonce]

    def _respond(self, request, body, authorization):
        if self.limits.banned:
            return web.Response(status=429, text="error code: 1015")
        headers = {}
        try:
            if fault := self._network.strikes("fail", request):
                raise fault.refusal
            if request.limited:
                if authorization != f"Bot {TOKEN}":
                    raise Refusal(401)
                self.limits.count_globally()
            status, answer = 200, self._route(request, body, headers)
        except Refusal as refusal:
            status, answer, headers = refusal.status, refusal.body, headers | refusal.headers
        if answer is None:
            return web.Response(status=204, headers=headers)
        text = json.dumps(answer.json() if hasattr(answer, "json") else answer)
        return web.Response(
            body=text.encode(), status=status, headers=headers, content_type="application/json"
        )

    def _route(self, request, body, headers):
        store = self._store
        match request.method, request.path.replace("%40", "@").split("/")[1:]:
            case "POST", ["interactions", _, token, "callback"]:
                return self._acknowledge(store.interactions[token], body, request.at)
            case method, ["webhooks", _, token, *rest]:
                interaction = self._holder_of(token)
                headers |= self.limits.count("token", token)
                return self._through_token(interaction, method, rest[1] if rest else None, body)
            case "POST", ["channels", channel, "messages"]:
                headers |= self.limits.count("post", channel)
                return self._post(self._open_channel(channel, body), body)
            case "PATCH", ["channels", channel, "messages", message]:
                headers |= self.limits.count("edit", channel)
                return self._edit(self._public_message(self._open_channel(channel, body), message), body)
            case "DELETE", ["channels", channel, "messages", message]:
                headers |= self.limits.count("delete", channel)
                return store.delete(self._public_message(self._visible_channel(channel), message))
            case "GET", ["channels", channel, "messages"]:
                return self._history(self._visible_channel(channel), **body)
            case "GET", ["channels", channel, "messages", message]:
                return self._public_message(self._visible_channel(channel), message)
            case "GET", ["channels", channel]:
                return self._visible_channel(channel)
            case "PUT", ["channels", channel, "thread-members", _]:
                self._visible_channel(channel)
                return None
            case "POST", ["channels", channel, *start, "threads"]:
                return self._create_thread(self._visible_channel(channel), start[1] if start else None, body)
            case "GET", ["guilds", server, "members", user]:
                headers |= self.limits.count("member", server)
                if int(user) in store.servers[int(server)].departed:
                    raise Refusal(404, 10007)
                return model.member_json(model.user_json(user, "Member"))
            case "POST", ["users", "@me", "channels"]:
                if int(body["recipient_id"]) not in store.people:
                    raise Refusal(400, 50033)
                return store.dm_with(store.people[int(body["recipient_id"])])
            case "GET", ["users", "@me"]:
                return BOT
            case "GET", ["oauth2", "applications", "@me"]:
                about = {"id": BOT["id"], "name": BOT["username"], "description": "", "icon": None}
                about |= {"bot_public": self.public, "bot_require_code_grant": False, "verify_key": ""}
                return about | {"owner": store.people[OWNER].json}
            case "GET", ["gateway", "bot"]:
                return {"url": store.gateway.address, "shards": 1, "session_start_limit": {}}
            case "PUT", ["applications", _, "commands"]:
                self._reject([breach for command in body for breach in limits.breaches_in_command(command)])
                ids = {"application_id": BOT["id"]}
                store.commands[:] = [command | ids | {"id": str(store.snowflake())} for command in body]
                return store.commands
            case "GET", ["applications", _, "commands"]:
                return store.commands
        self.breaches.append(f"an unknown route: {request}")
        raise Refusal(404)

    def _acknowledge(self, interaction, body, sent):
        if interaction.acknowledged is not None:
            raise Refusal(400, 40060)
        if self._store.now() - interaction.sent > limits.TIME_TO_ACKNOWLEDGE:
            raise Refusal(404, 10062)
        kind, data, original = body["type"], body.get("data", {}), interaction.tapped
        self._reject(limits.breaches_in_message(data))
        if kind in (4, 5):  # A message, or "thinking…".
            data["flags"] = data.get("flags", 0) | (LOADING if kind == 5 else 0)
            original = self._follow_up(interaction, data, original)
        elif kind == 7:  # A change to the tapped message.
            if original.deleted:
                raise Refusal(404, 10008)
            self._edit(original, data, interaction)
        interaction.acknowledged, interaction.original, interaction.choices = (
            sent,
            original,
            data.get("choices"),
        )
        about = {"id": str(interaction.id), "type": 3 if interaction.tapped else 2}
        if kind not in (4, 5, 7):
            return {"interaction": about}
        about |= {"response_message_id": str(original.id), "response_message_ephemeral": original.private}
        about |= {"response_message_loading": kind == 5}
        return {"interaction": about, "resource": {"type": kind, "message": original.json()}}

    def _holder_of(self, token):
        interaction = self._store.interactions.get(token)
        if not interaction or interaction.acknowledged is None:
            raise Refusal(404, 10015)
        if self._store.now() - interaction.sent > limits.TOKEN_LIFE:
            raise Refusal(401, 50027)
        return interaction

    def _through_token(self, interaction, method, target, body):
        """A token needs no permission, and reaches only its original and its own follow-ups."""
        self._reject(limits.breaches_in_message(body))
        original = interaction.original
        if method == "POST":
            if original.flags & LOADING and not original.deleted:
                return self._edit(original, body, interaction)
            channel = interaction.channel
            self.limits.count("follow-up", channel.server.id if channel.server else channel.id)
            return self._follow_up(interaction, body, original)
        message = original if target == "@original" else interaction.channel.stored.get(int(target))
        if not message or message.deleted or not (message is original or message.interaction is interaction):
            raise Refusal(404, 10008)
        if method == "DELETE":
            return self._store.delete(message)
        return self._edit(message, body, interaction) if method == "PATCH" else message

    def _follow_up(self, interaction, body, original):
        reply_to = original and original.id
        message = self._store.post(interaction.channel, body, interaction=interaction, reply_to=reply_to)
        if message.private and not message.flags & LOADING:
            interaction.answer = message
        return message

    def _post(self, channel, body):
        if channel.recipient and channel.recipient.dms_closed:
            raise Refusal(403, 50007)
        if channel.server:
            self._require(channel, model.SEND_IN_THREADS if channel.parent else model.SEND_MESSAGES)
        if channel.archived:
            channel.archived = False
            self._store.announce(channel, "UPDATE")
        now, nonce = self._store.now(), body.get("nonce")
        earlier = self._nonces.get(nonce) if body.get("enforce_nonce") else None
        if earlier and now - model.created_at(earlier.id) < NONCE_LIFE:
            if earlier.deleted:
                raise Refusal(404, 10008)
            return earlier
        reply_to = body.get("message_reference", {}).get("message_id")
        message = self._store.post(channel, body, reply_to=reply_to and int(reply_to))
        if nonce:
            self._nonces[nonce] = message
        return message

    def _edit(self, message, body, interaction=None):
        if message.channel.archived:
            raise Refusal(400, 50083)
        if self._store.now() - model.created_at(message.id) > limits.OLD_MESSAGE:
            self.limits.count("old edit", message.channel.id, code=30046)
        self._store.edit(message, body)
        if interaction and (message.private or message.channel.recipient):
            interaction.answer = message
        return message

    def _history(self, channel, after, limit):
        readable = channel.messages if channel.permissions & model.READ_HISTORY else []
        later = [message.json() for message in readable if message.id > int(after)]
        return later[: int(limit)][::-1]

    def _create_thread(self, channel, start, body):
        self._require(channel, model.CREATE_THREADS)
        self.limits.count("thread", channel.server.id)
        if not 0 < len(body["name"]) <= 100 or re.search("(?i)clyde", body["name"]):
            raise Refusal(400, 50035)
        thread = self._public_message(channel, start).id if start else self._store.snowflake()
        if thread in self._store.channels:
            raise Refusal(400, 160004)
        kind = body.get("type", model.PUBLIC_THREAD)
        return self._store.add_channel(Channel(thread, channel.server, kind, body["name"], channel))

    def _visible_channel(self, channel):
        channel = self._store.channels.get(int(channel))
        if not channel:
            raise Refusal(404, 10003)
        if channel.server and not (
            channel.server.has_bot and channel.has_bot and channel.permissions & model.VIEW_CHANNEL
        ):
            raise Refusal(403, 50001)
        return channel

    def _open_channel(self, channel, body):
        """One in which the bot may write this."""
        channel = self._visible_channel(channel)
        self._reject(limits.breaches_in_message(body))
        if channel.locked:
            raise Refusal(403, 160005)
        if channel.server:
            self._require(channel, model.ATTACH_FILES if body.get("attachments") else 0)
        return channel

    def _require(self, channel, permission):
        if permission & ~channel.permissions or self._store.now() < channel.server.timed_out_until:
            raise Refusal(403, 50013)

    def _public_message(self, channel, message):
        message = channel.stored.get(int(message))
        if not message or message.private:
            raise Refusal(404, 10008)
        if int(message.author["id"]) != APPLICATION:
            raise Refusal(403, 50005)
        return message

    def _reject(self, breaches):
        if breaches:
            self.breaches += breaches
            raise Refusal(400, 50035)


def _json_in(body):
    """In a form it comes before any file, which there is no need to parse."""
    if body.startswith(b"--"):
        start = body.index(b"\r\n\r\n") + 4
        body = body[start : body.index(b"\r\n", start)]
    return json.loads(body or "{}")
