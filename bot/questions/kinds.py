"""Every kind of question, chosen by the `kind` key of a lesson file."""

from typing import Annotated

from pydantic import Field

from bot.questions.choice import Choice, Several
from bot.questions.code.kind import Code
from bot.questions.diagnose import Diagnose
from bot.questions.explain import Explain
from bot.questions.formula import FormulaQuestion
from bot.questions.match import Match
from bot.questions.number import Number
from bot.questions.order import Order
from bot.questions.short_text import ShortText
from bot.questions.true_false import TrueFalse
from bot.questions.tune import Tune

AnyQuestion = Annotated[
    Number
    | FormulaQuestion
    | Choice
    | Several
    | TrueFalse
    | Order
    | Match
    | ShortText
    | Explain
    | Tune
    | Diagnose
    | Code,
    Field(discriminator="kind"),
]
