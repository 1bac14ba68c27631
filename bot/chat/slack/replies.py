"""Where the answer to one command, click or message goes."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import TTLCache

from bot.chat.slack.api import FAILURES, cause, refusal_code
from bot.chat.slack.blocks import message
from bot.chat.slack.files import digest
from bot.chat.slack.workspace import Place, Words, Workspace, as_text, not_uploaded, noted
from bot.study.cards import Card, paragraphs
from bot.text import Message

log = logging.getLogger(__name__)

LatestPictures = TTLCache[str, bytes]  # by user: the digest of the last one sent to their DM


@dataclass(frozen=True)
class Origin:
    """Where a request came from. A modal carries it along, since a submission does not say."""

    channel: str = ""  # blank on the Home tab
    thread: str | None = None
    response_url: str | None = None
    pressed: str | None = None  # the timestamp of the message whose button it was
    pressed_ephemeral: bool = False


class Reply:
    """In the bot's DM a card is an ordinary message. Elsewhere a private one is ephemeral."""

    def __init__(
        self, workspace: Workspace, user: str, origin: Origin, words: Words, latest: LatestPictures
    ) -> None:
        self._workspace = workspace
        self._user = user
        self._origin = origin
        self._words = words
        self._latest = latest
        self._has_shown_progress = False
        self._progress_message: str | None = None

    async def progress(self, card: Card) -> None:
        """Slack cannot edit an ephemeral message unasked, so a channel gets one note at most."""
        with suppress(*FAILURES):
            if dm := await self._own_dm():
                place = Place(dm, self._origin.thread, self._progress_message)
                self._progress_message = await self._workspace.post(place, card, self._words)
            elif not self._has_shown_progress:
                self._has_shown_progress = True
                await self._whisper(replace(card, public=False), replacing=False)

    async def show(self, card: Card) -> None:
        pressed = self._origin.pressed if card.replaces else None
        await self._show_one(card, pressed)
        while card.then:
            card = card.then
            await self._show_one(card, None)

    async def _show_one(self, card: Card, pressed: str | None) -> None:
        origin = self._origin
        editable = None if origin.pressed_ephemeral else pressed
        if dm := await self._own_dm():
            place = Place(dm, origin.thread, self._progress_message or editable)
            self._progress_message = None
            await self._workspace.post(place, card, self._words)
        elif card.public:
            await self._publish(card, editable)
        else:
            replacing = pressed is not None and origin.pressed_ephemeral
            await self._whisper(await self._files_by_dm(card), replacing=replacing)

    async def _own_dm(self) -> str | None:
        """The bot's DM with the user, if the answer belongs there. Two people's DM is a channel."""
        channel, people = self._origin.channel, self._workspace.people
        if not channel:
            return await people.dm(self._user)
        with suppress(*FAILURES):
            if channel.startswith("D") and channel == await people.dm(self._user):
                return channel
        return None

    async def _publish(self, card: Card, replacing: str | None) -> None:
        origin, workspace = self._origin, self._workspace
        try:
            await workspace.post(Place(origin.channel, origin.thread, replacing), card, self._words)
        except FAILURES as error:
            if card.image or card.downloads:
                is_outside = refusal_code(error) in ("not_in_channel", "channel_not_found")
                outside = Message("slack.not_in_channel")
                card = await self._without_files(
                    card, outside if is_outside else not_uploaded(error)
                )
            url = origin.response_url
            if not (url and await workspace.respond(url, card, replacing=replacing is not None)):
                await self._whisper(replace(card, public=False), replacing=False)

    async def _files_by_dm(self, card: Card) -> Card:
        """An ephemeral message cannot hold a file. Send them by DM, and say so on the card."""
        if not (card.image or card.downloads):
            return card
        workspace, problems = self._workspace, []

        async def words(problem: Message) -> str:
            problems.append(problem)
            return await self._words(problem)

        picture = digest(card.image) if card.image else b""
        # Each tap on a question draws its card again, picture and all.
        if card.downloads or self._latest.get(self._user) != picture:
            files = Card(card.title, image=card.image, downloads=card.downloads)
            try:
                if card.image:  # first, so that a failure leaves no empty message in the DM
                    await workspace.files.picture_id(card.image)
                await workspace.post(Place(await workspace.people.dm(self._user)), files, words)
            except FAILURES as error:
                problems.append(not_uploaded(error))
        if problems:
            return await self._without_files(card, problems[0])
        self._latest[self._user] = picture
        key = "slack.files_by_dm" if card.downloads else "slack.picture_by_dm"
        pointer = await self._words(Message(key, bot=workspace.bot_mention))
        return noted(replace(card, image=None, downloads=()), pointer)

    async def _without_files(self, card: Card, why: Message) -> Card:
        texts = [card.image and card.image.alt, *map(as_text, card.downloads)]
        note = paragraphs(await self._words(why), *texts)
        return noted(replace(card, image=None, downloads=()), note)

    async def _whisper(self, card: Card, *, replacing: bool) -> None:
        """A response URL lapses, and an ephemeral post needs the bot in the channel. A DM is last."""
        origin, workspace = self._origin, self._workspace
        url = origin.response_url
        if url and await workspace.respond(url, card, replacing=replacing):
            return
        try:
            await workspace.web.chat_postEphemeral(
                channel=origin.channel,
                user=self._user,
                thread_ts=origin.thread,
                **message(card, workspace.command),
            )
        except FAILURES as error:
            log.info("An ephemeral message went by DM instead: %s", cause(error))
            await workspace.post(Place(await workspace.people.dm(self._user)), card, self._words)
