"""SimCord's preview, made for playing: it follows the channel by itself, and no tap is too late for it."""

import asyncio
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord import ChannelHandle, Env, MemberActor, interactions
from simcord.backend.models import Message
from simcord.backend.serializers import message_payload
from simcord.enums import ComponentType, InteractionType
from simcord.preview import Preview
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._pages import _Page as Tab
from simcord.preview._server import PreviewServer

ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}


class Page(Preview):
    _PAGE_LEASE_SECONDS = 86400.0  # A tab in the background may sleep for hours.

    def __init__(self, env: Env, channel: ChannelHandle, people: Sequence[MemberActor], port: int) -> None:
        super().__init__(
            env,
            channel,
            tuple(people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self._acting = asyncio.Lock()
        self._news_seen: dict[str, int] = {}
        self._ever_shown: dict[str, Message] = {}

    def _publish(self, page: Tab, **options: Any) -> None:
        self._advance_presentation_time()
        self._news_seen[page.id] = len(self.env.backend.transcript)
        super()._publish(page, **options)
        messages = self.env.backend.messages[page.channel_id]
        self._ever_shown |= {shown: messages[int(shown)] for shown in page.snapshot["timeline"]}

    def _page_payload(self, page: Tab) -> dict[str, Any]:
        """The browser asks twice a second. With no news it gets the same answer, and redraws nothing."""
        if self._news_seen[page.id] != len(self.env.backend.transcript):
            self._publish(page, reason="refresh")
        return super()._page_payload(page)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """No message has the focus, so the page stays at the foot of the channel."""

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """The preview would refuse an action if anything had happened since the browser last asked."""
        async with self._acting:
            page = self._get_page(context_id)
            if isinstance(body, Mapping):
                body = {**body, "published_revision": page.revision}
                if self._tap_replaced_board(page, body):
                    body = {**body, "kind": "refresh"}
            return await super()._action(context_id, body)

    def _tap_replaced_board(self, page: Tab, body: Mapping[str, Any]) -> bool:
        """As from a phone that lags, the tap reaches the bot although its message is gone."""
        backend, message = self.env.backend, self._ever_shown.get(str(body.get("target_id")))
        if body.get("kind") != "click" or not message or message.id in backend.messages[page.channel_id]:
            return False
        button = _find_scoped_component(message, body.get("control_key"), types=(ComponentType.BUTTON,))
        record, payload = interactions.base_payload(
            backend,
            type=InteractionType.MESSAGE_COMPONENT,
            channel_id=page.channel_id,
            guild_id=page.viewer.guild.id,
            user_id=page.viewer.id,
            data={"custom_id": button["custom_id"], "component_type": ComponentType.BUTTON},
        )
        record.source_message_id = message.id
        backend.emit("INTERACTION_CREATE", payload | {"message": message_payload(backend, message)})
        return True

    async def _prepare_asset(self, context_id: str | None, asset_id: str, **_: Any) -> tuple[str, bytes, str]:
        """The pictures are the bot's own: the preview need not start a process to vet each one."""
        return await super()._prepare_asset(context_id, asset_id, download=True)


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if addition := ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{files(__package__).joinpath(addition).read_text('utf-8')}"
        return response
