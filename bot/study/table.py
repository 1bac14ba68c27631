"""The command table. Every platform builds its commands from this, in this order."""

import inspect

from bot.study import help, run, simulate
from bot.study.answering import actions, appealing, appeals
from bot.study.cards import Card
from bot.study.commands import Action, Command
from bot.study.community import daily, report, setup
from bot.study.direct import split_action
from bot.study.learning import answer, learn, quiz, review
from bot.study.lessons import managing
from bot.study.personal import privacy, settings
from bot.study.rounds import hosting, playing
from bot.study.standing import leaderboard, profile

_FEATURES = [
    learn.FEATURE,
    quiz.FEATURE,
    answer.FEATURE,
    actions.FEATURE,
    appealing.FEATURE,
    daily.FEATURE,
    review.FEATURE,
    simulate.FEATURE,
    run.FEATURE,
    leaderboard.FEATURE,
    profile.FEATURE,
    settings.FEATURE,
    privacy.FEATURE,
    setup.FEATURE,
    hosting.FEATURE,
    playing.FEATURE,
    report.FEATURE,
    appeals.FEATURE,
    managing.FEATURE,
]
_FEATURES.append(help.describing(_FEATURES))

COMMANDS: dict[str, Command] = {c.name: c for feature in _FEATURES for c in feature.commands}
ACTIONS: dict[str, Action[...]] = {a.name: a for feature in _FEATURES for a in feature.actions}


def target_of(action_id: str) -> Command | Action[...] | None:
    """What a button runs."""
    name, _, arguments = action_id.partition(":")
    return COMMANDS.get(arguments.partition(":")[0]) if name == "go" else ACTIONS.get(name)


def may_open_form(action_id: str) -> bool:
    """False if the button's handler is declared to return a card."""
    found = target_of(split_action(action_id)[0])
    return found is not None and inspect.signature(found.handler).return_annotation is not Card
