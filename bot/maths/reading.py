"""Reading a learner's reply: all of it, in one way, or not at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sympy import Expr

from bot.maths import chains, chat
from bot.maths.arithmetic import narrow
from bot.maths.display import tree_text
from bot.maths.evaluation import constant_value
from bot.maths.grammar import parse_tree
from bot.maths.lookalikes import refuse_lookalikes, without_gloss
from bot.maths.names import UnknownName, Vocabulary, vocabulary
from bot.maths.symbolic import to_sympy
from bot.maths.tree import Node, last_place, symbols_in
from bot.maths.typeset import tree_latex
from bot.text import Refusal
from bot.text.markup import code, shorten

MAX_LENGTH = 500
MAX_MEMBERS = 10
_PLAIN_NUMBER = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,20})?")
_DENSITY_LABEL = re.compile(
    r"(?!ln|log)(?:\\(?:tilde|hat) *)?\{?[^\W\d]+\}?[\w{}^*]* *(?:\([^()]*\))?"
)


@dataclass(frozen=True)
class Reading:
    """How a reply was read. `value` is None if it has symbols."""

    tree: Node
    value: float | None

    @cached_property
    def expr(self) -> Expr:
        """The unevaluated sympy expression."""
        return to_sympy(self.tree)

    @property
    def text(self) -> str:
        """Unambiguous Unicode, with the numbers as typed."""
        return tree_text(self.tree)

    @property
    def latex(self) -> str:
        """LaTeX that matplotlib's mathtext can draw."""
        return tree_latex(self.tree)

    @property
    def is_numeral(self) -> bool:
        """Whether this is an evaluated number, such as 90.29%, rather than a calculation."""
        return last_place(self.tree) is not None

    @property
    def decimals(self) -> int | None:
        """The decimal places that a numeral was given to: 4 for 0.9029 and for 90.29%."""
        place = last_place(self.tree)
        return None if place is None else max(-place, 0)


def _members(text: str) -> list[str]:
    if len(text) > MAX_LENGTH:
        raise Refusal("maths.too_long", limit=MAX_LENGTH)
    members = chat.members(text)
    if len(members) > MAX_MEMBERS:
        raise Refusal("maths.several")
    return members


def _reading(tree: Node) -> Reading:
    value = constant_value(tree)
    return Reading(tree, None if value is None else narrow(value))


def _check_earlier(member: str, names: Vocabulary, last: Node, reply: str) -> None:
    """A member before the last has to agree with it, or else be a mere label."""
    try:
        tree = parse_tree(member, names)
    except UnknownName:
        pass
    else:
        used = symbols_in(tree)
        is_name = tree.op in ("symbol", "pi", "ln") and used and not used & symbols_in(last)
        if not (used and not symbols_in(last)) and not is_name:
            return chains.check_agreement(tree, last, reply)
    if not chains.is_label(member):
        raise Refusal("maths.not_a_label", text=code(shorten(member, 40)))
    return None


def read(text: str, symbols: Sequence[str] = ()) -> Reading:
    """Read a reply that may use the given symbols, or raise a `Refusal` that says why not."""
    if _PLAIN_NUMBER.fullmatch(text):
        return Reading(Node("number", (), text), float(text))
    names = vocabulary(tuple(symbols))
    *earlier, last = _members(text)
    refuse_lookalikes(last, text)
    reading = _reading(without_gloss(parse_tree(last, names), last))
    for member in earlier:
        _check_earlier(member, names, reading.tree, text)
    return reading


def read_density(text: str) -> Reading:
    """Read a density such as `p(θ) ∝ θ^18(1-θ)^10`. Its variables are whichever letters it uses."""
    *earlier, last = _members(text)
    names = vocabulary(None)
    reading = _reading(parse_tree(last, names))
    for member in earlier:
        if re.match(r"\\?(?:ln|log) *\(?[pfqπ]", member):
            raise Refusal("maths.log_density")
        if not _DENSITY_LABEL.fullmatch(member):
            chains.check_agreement(parse_tree(member, names), reading.tree, text)
    return reading
