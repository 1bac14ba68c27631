"""Trying a program until it fails, and recognising a failure as one that the author foresaw."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from bot.questions.code.sandbox import Raised, Sandbox, Stopped, open_sandbox
from bot.questions.code.trials import Result, Trial
from bot.text import Message, Refusal
from bot.text.markup import code

T = TypeVar("T")

# Monty does not let `__name__` be set.
_MAIN_BLOCK = re.compile(r"""^if[ (]+__name__ *== *["']__main__["'][ )]*:""", re.MULTILINE)


@dataclass(frozen=True)
class Failure:
    """The first trial that a program failed, by wrong results or by an exception."""

    index: int
    outcome: list[Result] | Message
    drew_numbers: bool = False  # of its own, from `random`


def load_function(sandbox: Sandbox, program: str, function: str) -> None:
    """Load a program as if it were imported: its main block is the learner's own business."""
    sandbox.load(_MAIN_BLOCK.sub("if False:", program))
    try:
        sandbox.evaluate(f"{function} and None")
    except Raised:
        raise Refusal("code.no_function", function=code(function)) from None


def first_failure(
    program: str, function: str, trials: Sequence[Trial], seed: int
) -> Failure | None:
    """Raises `Refusal` for a program that could not be given a fair trial."""
    with open_sandbox(seed) as sandbox:
        load_function(sandbox, program, function)
        sandbox.evaluate("import random as _random\n_state = _random.getstate()")
        for index, trial in enumerate(trials):
            try:
                results = trial.run(sandbox, function)
            except Raised as raised:
                if not raised.has_line:
                    error = raised.message.values["error"]
                    raise Refusal(
                        "code.not_callable", function=code(function), error=error
                    ) from None
                if not raised.is_bug:
                    raise
                return Failure(index, raised.message)
            if not trial.agree(results, trial.expected):
                drew = sandbox.evaluate("_state != _random.getstate()") is True
                return Failure(index, results, drew or "Random(" in program)
    return None


def recognise(
    failure: Failure, suspects: Iterable[tuple[T, str]], function: str, trials: Sequence[Trial]
) -> T | None:
    """The label of the first program that passes the same trials, then fails in the same way."""
    if isinstance(failure.outcome, Message):
        return None
    *passed, failed = trials[: failure.index + 1]
    with suppress(Stopped), open_sandbox(0) as sandbox:
        for label, program in suspects:
            try:
                load_function(sandbox, program, function)
                if all(
                    trial.agree(trial.run(sandbox, function), trial.expected) for trial in passed
                ) and _alike(failed, failure.outcome, failed.run(sandbox, function)):
                    return label
            except Stopped:
                raise
            except Refusal:
                continue
    return None


def _alike(trial: Trial, one: list[Result], other: list[Result]) -> bool:
    is_wrong = not trial.agree(other, trial.expected)
    return is_wrong and (trial.agree(one, other) or trial.agree(other, one))
