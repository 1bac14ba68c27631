"""`mhquiz serve` as an operator runs it."""

from tests.chat.discord.launcher import launch, start
from tests.chat.discord.stage import seen_in
from tests.chat.discord.standin import StandIn
from tests.scenarios.stories import PNG


async def test_a_question_a_verdict_and_a_plot_then_sigterm(tmp_path):
    async with StandIn() as discord:
        discord.seconds_to_acknowledge = 60
        process = await launch(discord, tmp_path, MHQUIZ_LOG_LEVEL="DEBUG", MHQUIZ_WORKERS="1")
        try:
            ada = discord.user("Ada")
            quiz = await discord.ask(discord.command(ada, "quiz"))
            assert "Question 1 of 8" in seen_in(*quiz.shown).text
            form = await discord.ask(discord.press(ada, quiz.shown[0], "Answer"))
            if form.shown:  # a busy machine made it late
                form = await discord.ask(discord.press(ada, form.shown[0], "Open the form"))
            verdict = await discord.ask(discord.submit(form, "0.9029"))
            assert "15 of 15 points" in seen_in(*verdict.shown).text
            await discord.send(run := discord.command(ada, "simulate", seed=1))
            await discord.gateway.caught_up()
        finally:
            process.terminate()
            output, errors = await process.communicate()
    assert process.returncode == 0
    plot = seen_in(*run.shown)
    assert plot.public
    assert plot.pictures[0].startswith(PNG)
    assert b"permissions=52224" in output
    assert discord.token.encode() not in output + errors
    assert b"Traceback" not in errors
    assert discord.refusals == []


async def test_a_wrong_token_gives_one_line_that_does_not_repeat_it(tmp_path):
    async with StandIn() as discord:
        process = await start(discord, tmp_path, DISCORD_TOKEN="not.the.one", MHQUIZ_WORKERS="1")
        output, errors = await process.communicate()
    [line] = (output + errors).decode().splitlines()
    assert process.returncode == 1
    assert line.startswith("mhquiz: Discord did not accept DISCORD_TOKEN")
    assert "not.the.one" not in line
