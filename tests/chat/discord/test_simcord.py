"""The adapter against simcord, a simulator of Discord that was written by others."""

from contextlib import asynccontextmanager

import discord
import simcord

from bot.chat.discord.client import StudyClient
from tests.chat.discord.stage import embed_text
from tests.scenarios.stories import EXPLANATION, match_letters


def text_of(result):
    return embed_text(result.response.embeds[0].to_dict())


class Learner:
    """Always acts on the card that they were shown last."""

    def __init__(self, env, world):
        self.env, self.world = env, world
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("study")
        self.member = self.guild.add_member(env.create_user("Ada"))

    def _shown(self, result):
        self.card = result.response
        return text_of(result)

    async def command(self, name, **options):
        return self._shown(await self.member.slash(self.channel, name, **options))

    async def press(self, label):
        return self._shown(await self.member.click(self.card, label=label))

    async def open_form(self):
        return await self.member.click(self.card, label="Answer")

    async def submit(self, form, reply):
        return self._shown(await self.member.submit_modal(form, {"reply": reply}))

    async def answer(self, reply):
        return await self.submit(await self.open_form(), reply)

    async def restart(self):
        await self.world.restart()
        await self.env.restart_bot(StudyClient(self.world.study))


@asynccontextmanager
async def simulated(world):
    """Not a fixture, because simcord has to start and stop in one task."""
    async with simcord.run(StudyClient(world.study), settle_timeout=60) as env:
        learner = Learner(env, world)
        await env.settle()
        yield learner


async def test_the_whole_lab_on_buttons_and_forms_from_before_a_restart(world):
    async with simulated(world) as ada:
        assert "Question 1 of 8" in await ada.command("quiz")
        assert ada.card.ephemeral
        for reply in ("0.9029", "0.6782", "-0.102"):
            assert "✅" in await ada.answer(reply)
            await ada.press("Next")
        form = await ada.open_form()
        await ada.restart()
        assert "10 of 10 points" in await ada.submit(form, r"\frac{16}{25}")
        await ada.restart()
        for taps in (["B"], [*"34", "Undo", *"5241", "Submit"], [*match_letters(ada), "Submit"]):
            await ada.press("Next")
            for label in taps:
                verdict = await ada.press(label)
            assert "✅" in verdict
        await ada.press("Next")
        await ada.answer(EXPLANATION)
        assert "Lab score: 100/100" in await ada.press("Next")
        assert "Ada · 100 XP" in await ada.command("leaderboard")
        store = ada.env.bot._connection._view_store
        assert not (store._views or store._synced_message_views or store._modals)


async def test_a_form_that_was_opened_twice_scores_once(world):
    async with simulated(world) as ada:
        await ada.command("quiz")
        forms = [await ada.open_form(), await ada.open_form()]
        for form in forms:
            await ada.submit(form, "0.9029")
        assert "Ada · 15 XP" in await ada.command("leaderboard")


async def test_a_teacher_role_needs_no_discord_permission(world):
    async with simulated(world) as ada:
        role = ada.guild.create_role("Teachers")
        managers = ada.guild.create_role(
            "Staff", permissions=discord.Permissions(manage_guild=True)
        )
        admin = ada.guild.add_member(ada.env.create_user("Owen"), roles=[managers])
        teacher = ada.guild.add_member(ada.env.create_user("Tess"), roles=[role])
        assert "for teachers" in text_of(await teacher.slash(ada.channel, "setup"))
        await admin.slash(ada.channel, "setup", teacher_role=role, channel=ada.channel)
        assert role.mention in text_of(await teacher.slash(ada.channel, "setup"))
        assert "for teachers" in await ada.command("setup")


async def test_a_dm_is_graded_without_a_privileged_intent(world):
    async with simulated(world) as ada:
        await ada.command("quiz")
        await ada.member.send_dm("0.9029")
        verdict = ada.member.user.dm_channel.history()[1]
        assert "15 of 15 points" in embed_text(verdict.embeds[0].to_dict())
        intents = ada.env.bot.intents
        assert not (intents.message_content or intents.members or intents.presences)
