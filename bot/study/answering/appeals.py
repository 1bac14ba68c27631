"""A learner's appeal, and the teachers' queue."""

from dataclasses import replace
from datetime import timedelta

from bot.store import answers, appeals, attempts, learners
from bot.store.appeals import Appeal
from bot.study import postman
from bot.study.answering import ledger
from bot.study.answering.posing import restore
from bot.study.answering.scoring import points_text
from bot.study.answering.views import question_text
from bot.study.cards import Button, Card, Field, Form, Response, Section, paragraphs
from bot.study.commands import Command, Feature, action, command_button
from bot.study.context import Context
from bot.text import Refusal, say
from bot.text.markup import block, code, shorten

MAX_NOTE = 300
NOTICE_LIFE = timedelta(days=7)


def _note_field(label: str) -> Field:
    return Field("note", label, max_length=MAX_NOTE, multiline=True, required=False)


def _note(ctx: Context) -> str:
    return shorten(ctx.fields.get("note", "").strip(), MAX_NOTE)


async def _earlier_appeal(ctx: Context, answer_id: int) -> Card | None:
    answer = await answers.owned(ctx.db.reader, ctx.learner.id, answer_id)
    if answer is None or answer.overrides:
        raise Refusal("answer.not_yours")
    if ctx.community.is_personal:
        raise Refusal("appeals.no_teachers")
    earlier = await appeals.of_answer(ctx.db.reader, answer_id)
    if earlier is None:
        return None
    if earlier.decided_at is None:
        return Card(body=ctx.say("appeals.waiting"))
    # This is also how a learner whose DMs are closed hears the decision.
    log = await answers.of_attempt(ctx.db.reader, answer.attempt_id)
    outcome = "raised" if any(row.overrides == answer_id for row in log) else "kept"
    comment = earlier.comment and ctx.say("appeals.comment", comment=earlier.comment)
    return Card(body=paragraphs(ctx.say(f"appeals.was_{outcome}"), comment))


@action("appeal")
async def open_form(ctx: Context, answer_id: int) -> Response:
    return await _earlier_appeal(ctx, answer_id) or Form(
        ctx.say("appeals.button"),
        lodge.id(answer_id),
        [_note_field(ctx.say("appeals.why"))],
        ctx.say("appeals.form_text"),
    )


@action("lodge")
async def lodge(ctx: Context, answer_id: int) -> Card:
    if earlier := await _earlier_appeal(ctx, answer_id):
        return earlier
    async with ctx.db.transaction() as tx:
        await appeals.add(tx, ctx.community.id, answer_id, _note(ctx), ctx.now.timestamp())
    carry_on = command_button(ctx.say("app.button.quiz"), "quiz")
    return Card(body=ctx.say("appeals.lodged"), rows=[[carry_on]])


async def queue(ctx: Context, after: int = 0) -> Card:
    reader = ctx.db.reader
    appeal = await appeals.next_open(reader, ctx.community.id, after)
    if appeal is None:
        report = command_button(ctx.say("app.button.report"), "report")
        return Card(ctx.say("appeals.title"), ctx.say("appeals.none"), rows=[[report]])
    answer = await answers.get(reader, appeal.answer_id)
    posed = await restore(ctx, await attempts.get(reader, answer.attempt_id))
    question, variant = posed.question, posed.variant
    name = (await learners.get(reader, answer.learner_id)).learner.name
    waiting = await appeals.count_open(reader, ctx.community.id)
    graded = ctx.say("appeals.graded", percent=round(100 * answer.credit))
    sections = [
        Section(ctx.say("appeals.reply_of", name=name), block(shorten(answer.reply, 1000))),
        Section(graded, shorten(answer.feedback, 700) or answer.reading),
        Section(ctx.say("appeals.criteria"), shorten(question.criteria(variant, ctx.lang), 1000)),
    ]
    if appeal.note:
        sections.append(Section(ctx.say("appeals.their_note"), appeal.note))
    row = [
        Button(ctx.say("appeals.give", percent=percent), decide.id(appeal.id, percent))
        for percent in (100, 50)
        if percent > 100 * answer.credit
    ]
    row.append(Button(ctx.say("appeals.keep"), decide.id(appeal.id, 0)))
    row.append(Button(ctx.say("appeals.other"), open_decision.id(appeal.id)))
    if waiting > 1:
        row.append(Button(ctx.say("appeals.later"), skip.id(appeal.id)))
    return Card(
        title=ctx.say("appeals.queue_title", waiting=waiting, title=question.title.pick(ctx.lang)),
        body=shorten(question_text(question.present(variant, ctx.lang)), 1500),
        sections=sections,
        footer=ctx.say("appeals.variant", question=posed.attempt.question, number=variant.number),
        rows=[row],
    )


@action("appeal-skip", teacher=True)
async def skip(ctx: Context, appeal_id: int) -> Card:
    return replace(await queue(ctx, appeal_id), replaces=True)


@action("appeal-form", teacher=True)
async def open_decision(ctx: Context, appeal_id: int) -> Form:
    fields = [
        Field("percent", ctx.say("appeals.percent"), placeholder="75", max_length=4),
        _note_field(ctx.say("appeals.to_learner")),
    ]
    return Form(ctx.say("appeals.title"), decide_by_form.id(appeal_id), fields)


@action("appeal-typed", teacher=True)
async def decide_by_form(ctx: Context, appeal_id: int) -> Card:
    typed = ctx.fields.get("percent", "").strip(" %％")
    if not (typed.isdecimal() and len(typed) <= 3):
        raise Refusal("appeals.bad_percent", typed=code(shorten(typed, 20)))
    return await _decide(ctx, appeal_id, int(typed))


@action("appeal-decide", teacher=True)
async def decide(ctx: Context, appeal_id: int, percent: int) -> Card:
    return await _decide(ctx, appeal_id, percent)


async def _decide(ctx: Context, appeal_id: int, percent: int) -> Card:
    if percent > 100:
        raise Refusal("appeals.bad_percent", typed=code(percent))
    appeal = await appeals.still_open(ctx.db.reader, ctx.community.id, appeal_id)
    outcome = appeal and await _settle(ctx, appeal, percent / 100)
    following = await queue(ctx, appeal_id)
    body = paragraphs(outcome or ctx.say("appeals.already_decided"), following.body)
    return replace(following, body=body, replaces=True)


async def _settle(ctx: Context, appeal: Appeal, credit: float) -> str | None:
    """Regrade, log who did, and tell the learner. An appeal never lowers a grade."""
    answer = await answers.get(ctx.db.reader, appeal.answer_id)
    member = await learners.get(ctx.db.reader, answer.learner_id)
    posed = await restore(ctx, await attempts.get(ctx.db.reader, answer.attempt_id))
    attempt, question, lang = posed.attempt, posed.question, member.lang
    outcome = "raised" if credit > answer.credit else "kept"
    async with ctx.db.transaction() as tx:
        if not await appeals.still_open(tx, ctx.community.id, appeal.id):
            return None
        await appeals.decide(tx, appeal.id, ctx.learner.id, _note(ctx), ctx.now.timestamp())
        if outcome == "raised":
            attempt = await ledger.override(tx, member, ctx.now, question, answer, credit)
        score = {"score": points_text(attempt.score), "points": question.points}
        notice = Card(
            title=say(lang, "appeals.notice_title", title=question.title.pick(lang)),
            body=paragraphs(
                say(lang, f"appeals.was_{outcome}"),
                say(lang, "answer.score", **score),
                _note(ctx) and say(lang, "appeals.comment", comment=_note(ctx)),
            ),
            tone="good" if outcome == "raised" else "neutral",
            rows=[[command_button(say(lang, "app.button.profile"), "profile")]],
        )
        await postman.post_to_learner(tx, member, "appeal", notice, ctx.now, NOTICE_LIFE)
    return ctx.say(f"appeals.you_{outcome}", name=member.learner.name, **score)


FEATURE = Feature(
    [Command("appeals", queue, teacher=True)],
    [open_form, lodge, skip, open_decision, decide_by_form, decide],
)
