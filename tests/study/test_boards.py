from bot.text.markup import Style, spans
from tests.study.users import User


async def test_ties_share_a_rank_across_pages_and_your_own_is_always_shown(world):
    for number in range(12):
        last = User(world, f"P{number}")
        await last.finish_lab(2 if number < 2 else 1)
    first_page = await last.command("leaderboard")
    assert [line[0] for line in first_page.splitlines()[1:11]] == ["🥇"] * 2 + ["🥉"] * 8
    assert "P11" not in first_page
    assert "You: #3 · 15 XP" in first_page
    assert "🥉 P11 · 15 XP" in await last.press("Next ▶")


async def test_weeks_and_months_start_afresh(world, ada):
    await ada.finish_lab(1)
    await world.wait(days=7)
    await ada.answer_right()
    assert "Ada · 15 XP" in await ada.command("leaderboard", period="week")
    assert "Ada · 30 points" in await ada.command("leaderboard", period="month", by="lab")
    assert "Ada · 2 days" in await ada.press("Streak")
    await world.wait(days=30)
    assert "Nobody" in await ada.command("leaderboard", period="month")


async def test_a_hidden_learner_and_another_server_stay_off_the_board(world, ada):
    await ada.finish_lab(1)
    await ada.command("settings", hidden=True)
    await ada.answer_right()
    await User(world, "Far", community="other").finish_lab(1)
    assert "Nobody" in await User(world, "Bo").command("leaderboard")
    assert "would be #1 · 30 XP" in await ada.command("leaderboard")
    assert "30" not in await ada.press("Post to the channel")


async def test_a_name_cannot_forge_a_mention(world):
    eve = User(world, f"{Style.USER}123\n@everyone")
    await eve.finish_lab(1)
    await User(world, "Bo").command("leaderboard")
    await eve.command("leaderboard")
    assert {span.style for span in spans(eve.card.body)} <= {Style.PLAIN, Style.BOLD}


async def test_the_profile_shows_level_mastery_and_a_calendar(ada):
    await ada.finish_lab()
    text = await ada.command("profile")
    assert "Level 2" in text
    assert "100% · 2.1" in text
    assert "1 day" in ada.card.image.alt
