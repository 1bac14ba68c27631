import pytest

from tests.chat.slack.standin import BOT, CHANNEL, StandIn

RUN = "simulate seed=1 draws=500"


async def test_a_private_picture_goes_by_dm_with_a_pointer(ada):
    seen = await ada.command("profile")
    picture, card = ada.latest
    assert (picture.channel, card.only_for) == (ada.member.dm, ada.member.id)
    assert f"DM with <{BOT}>" in seen.text
    assert len(seen.pictures) == 1
    again = await ada.command("profile")
    assert (again.pictures, "DM with" in again.text) == ([], True)


async def test_in_the_dm_a_picture_is_part_of_its_card_and_is_uploaded_once(slack, ada):
    for _ in range(2):
        seen = await ada.say("profile")
        assert (len(ada.latest), len(seen.pictures), "DM with" in seen.text) == (1, 1, False)
    assert slack.calls["upload"] == 1


async def test_a_download_goes_by_dm(slack, ada):
    await ada.type(RUN)
    seen = await ada.press(next(b for b in ada.stage.seen(ada.latest).buttons if "CSV" in b))
    [shared] = [posted for posted in ada.latest if posted.files]
    assert shared.channel == ada.member.dm
    assert slack.files[shared.files[0]][0].endswith(".csv")
    assert not seen.public


@pytest.mark.parametrize("typed", ["profile", RUN])
@pytest.mark.parametrize("in_dm", [False, True])
async def test_with_uploads_disabled_the_text_still_comes(slack, ada, typed, in_dm):
    slack.fail("files.getUploadURLExternal", error="file_uploads_disabled")
    seen = await ada.type(typed, channel=ada.member.dm if in_dm else CHANNEL)
    assert "uploads are turned off" in seen.text
    assert (len(ada.latest), seen.pictures, "DM with" in seen.text) == (1, [], False)
    assert seen.buttons


async def test_with_uploads_disabled_a_download_comes_as_text(slack, ada):
    slack.fail("files.getUploadURLExternal", error="file_uploads_disabled")
    export = next(b for b in (await ada.command("privacy")).buttons if "xport" in b or "ownl" in b)
    seen = await ada.press(export)
    assert "uploads are turned off" in seen.text
    assert '"Ada"' in seen.text
    assert "DM with" not in seen.text


async def test_outside_a_channel_the_text_is_public_and_the_plot_comes_by_dm(ada):
    seen = await ada.type(RUN, channel="C0ELSEWHERE")
    assert "not in this channel" in seen.text
    assert [(posted.channel, posted.only_for) for posted in ada.latest] == [
        ("C0ELSEWHERE", None),
        (ada.member.dm, None),
        ("C0ELSEWHERE", ada.member.id),
    ]
    assert len(seen.pictures) == 1


@pytest.mark.parametrize(("refusals", "pictures"), [(2, 1), (3, 0)])
async def test_a_picture_that_slack_is_still_processing_is_waited_for(
    slack, ada, refusals, pictures
):
    slack.fail("chat.postMessage", error="invalid_blocks", times=refusals)
    seen = await ada.say("profile")
    assert len(seen.pictures) == pictures
    assert ("did not take the file" in seen.text) == (not pictures)


SHEET = "type,question,answer\ntext,早期丢弃的样本叫什么？,profile\n".encode()


async def upload(teacher, file):
    await teacher.command("lessons")
    await teacher.press("Upload or set options…")
    return (await teacher.submit(file=file)).text


async def test_a_lesson_is_uploaded_by_form_and_its_short_answer_can_be_a_commands_name(ada, admin):
    assert "Added" in await upload(admin, admin.member.attach("extra.csv", SHEET))
    assert "早期丢弃的样本" in (await ada.say("quiz extra")).text
    assert "✅" in (await ada.say("answer profile")).text


async def test_a_lesson_can_be_attached_to_a_dm(admin):
    files = [admin.member.attach("extra.csv", SHEET)]
    attached = admin.member.write("lessons", subtype="file_share", files=files)
    assert "Added" in (await admin.sees(attached)).text


async def test_a_learners_file_is_never_fetched(slack, ada):
    files = [ada.member.attach("extra.csv", SHEET)]
    seen = await ada.sees(ada.member.write("lessons", subtype="file_share", files=files))
    assert ("for teachers" in seen.text, slack.calls["download"]) == (True, 0)


async def test_the_token_goes_to_no_other_host(admin):
    file = admin.member.attach("extra.csv", SHEET)
    async with StandIn() as other:
        file["url_private_download"] = f"{other.url}/download/{file['id']}"
        assert "stored outside Slack" in await upload(admin, file)
        assert not other.calls


async def test_a_sign_in_page_is_not_taken_for_the_file(slack, admin):
    slack.scopes.remove("files:read")
    assert "could not fetch" in await upload(admin, admin.member.attach("extra.csv", SHEET))
