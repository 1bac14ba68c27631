"""A chain such as `r = p(0.7)/p(0.6) = 16.03×0.0563 = 0.9029`: its members must say one thing."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from bot.maths.arithmetic import Wide
from bot.maths.chat import NOUNS
from bot.maths.display import format_number, tree_text
from bot.maths.equivalence import agree_at, spread
from bot.maths.evaluation import constant_value
from bot.maths.names import FUNCTIONS, GREEK
from bot.maths.tree import Node, last_place, number, symbols_in
from bot.text import Refusal
from bot.text.markup import code, shorten

_MAX_ROUNDED = 8
_LABEL_WORDS = {*FUNCTIONS, *GREEK, *NOUNS.split("|")} | {
    "frac", "bar", "hat", "tilde", "overline", "widehat", "new", "old", "data", "prime", "logr",
    "lnr", "logp", "lnp", "lr", "mh", "pr", "ess", "sd", "var", "se", "mcse", "rhat", "eff",
    "prop", "current", "proposed", "post", "acc", "xbar", "q", "over", "limits", "of", "the",
}  # fmt: skip
_LABEL_CHARACTERS = re.compile(r"[A-Za-z0-9Α-ω\s()\[\]{}+*/^_'|.,;\\!→∑ℓ\u0300-\u036f-]+")
_INNERMOST = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_FUNCTION = r"\\?(?:ln|log|exp|sum|frac|sqrt|min|max)"
# A value and then a name with no sign between, as in the middle of `r = 0.68 r = 0.9`.
_VALUE_THEN_NAME = re.compile(
    rf"^[^A-Za-zΑ-ω]*[0-9][)\]}}]*\s*(?!{_FUNCTION})[A-Za-zΑ-ω]|[0-9]\.[0-9]+[)\]}}]*\s+[A-Za-zΑ-ω]'? *$"
    r"|(?<![A-Za-z])[A-Za-zΑ-ω]'?\s*[0-9]*\.[0-9]"
)


def is_label(text: str) -> bool:
    """Whether text that has no value only names a quantity, as `ln p(0.7) − ln p(0.6)` does."""
    if not _LABEL_CHARACTERS.fullmatch(text) or _VALUE_THEN_NAME.search(text):
        return False
    words = re.findall("[A-Za-z]{2,}", text)
    if any(word not in _LABEL_WORDS and word.lower() not in _LABEL_WORDS for word in words):
        return False
    while (outline := _INNERMOST.sub("#", text)) != text:
        text = outline
    return not re.search(r"[,;()\[\]{}→]", text)


def _rounded_variants(tree: Node) -> Iterator[Node]:
    """The tree with one number moved by half its last place, for each that looks rounded."""
    if tree.op == "number":
        _, digits, place = (value := Decimal(tree.text)).as_tuple()
        if "." in tree.text and (len(digits) >= 3 or int(place) <= -3):
            yield number(str(value + Decimal(5).scaleb(int(place) - 1)))
    for at, arg in enumerate(tree.args):
        for variant in _rounded_variants(arg):
            yield tree._replace(args=(*tree.args[:at], variant, *tree.args[at + 1 :]))


def _slack(tree: Node, value: Wide, may_round_whole: bool) -> Wide:
    """How far the true value may be from this member's."""
    if (place := last_place(tree)) is not None:
        return 0.0 if place == 0 and not may_round_whole else 0.5 * 10.0 ** min(place, 300)
    variants = islice(_rounded_variants(tree), _MAX_ROUNDED)
    return sum(abs(constant_value(variant) - value) for variant in variants)


def _is_truncation(numeral: Node, value: Wide, exact: Wide) -> bool:
    """2/3 = 0.666 is careless, but not a second answer."""
    place = last_place(numeral)
    if place is None or place >= 0 or value * exact <= 0:
        return False
    return bool(abs(value) >= 100 * 10.0**place > 100 * (abs(exact) - abs(value)) * 1.001 > 0)


def values_agree(earlier: Node, last: Node, is_approximate: bool = False) -> bool:
    """Whether two constant members are equal to within their rounding."""
    one, other = constant_value(earlier), constant_value(last)
    assert one is not None and other is not None
    gap = abs(one - other) - 1e-11 * abs(other)
    if gap <= 0 or (last_place(earlier) is None and _is_truncation(last, other, one)):
        return True
    slacks = _slack(earlier, one, False), _slack(last, other, is_approximate or abs(other) >= 10)
    are_numerals = last_place(earlier) is not None and last_place(last) is not None
    return bool(gap <= (max(slacks) if are_numerals else sum(slacks)))


def _shown(tree: Node) -> str:
    text = shorten(tree_text(tree), 80)
    value = None if last_place(tree) is not None else constant_value(tree)
    return code(f"{text} ≈ {format_number(value)}" if type(value) is float else text)


def check_agreement(earlier: Node, last: Node, reply: str) -> None:
    """Refuse a member that contradicts the last one."""
    names, last_names = symbols_in(earlier), symbols_in(last)
    if not names and not last_names:
        agree = values_agree(earlier, last, bool(re.search("≈|approx|约|about", reply)))
    else:
        points = list(islice(spread(dict.fromkeys(names | last_names, (0.0, 1.0))), 3))
        is_proportion = "∝" in reply or "propto" in reply
        agree = agree_at(earlier, last, points, "factor" if is_proportion else None)
    if not agree:
        raise Refusal("maths.contradiction", one=_shown(earlier), other=_shown(last))
