"""The light expression tree that the grammar builds and every other module walks.

A sympy node costs far more to make than to evaluate, so `symbolic` converts only on request.
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from bot.text import Refusal

MAX_DEPTH = 40


class Node(NamedTuple):
    """One operation. `text` holds a number's digits, a symbol's name or a declared function's."""

    op: str  # number, symbol, pi, e, add, neg, mul, div, pow, percent, call, <, or a function
    args: tuple["Node", ...] = ()
    text: str = ""
    form: str = ""  # How it was typed, where that decides what is ambiguous.
    depth: int = 0


def node(op: str, *args: Node, text: str = "", form: str = "") -> Node:
    """An operation on arguments, refused if that nests too deeply to walk."""
    depth = 1 + max([arg.depth for arg in args], default=0)
    if depth > MAX_DEPTH:
        raise Refusal("maths.too_deep", limit=MAX_DEPTH)
    return Node(op, args, text, form, depth)


def number(digits: str) -> Node:
    return Node("number", (), digits)


def walk(tree: Node) -> Iterator[Node]:
    """Every node, parents first."""
    queue = [tree]
    for item in queue:
        yield item
        queue += item.args


def symbols_in(tree: Node) -> set[str]:
    return {item.text for item in walk(tree) if item.op == "symbol"}


def is_integer(tree: Node) -> bool:
    """Whether this is a plain run of digits."""
    return tree.op == "number" and tree.text.isdigit()


def signed_integer(tree: Node) -> int | None:
    """The value of `3` or `-3`; None for anything else."""
    if tree.op == "neg" and is_integer(tree.args[0]):
        return -int(tree.args[0].text)
    return int(tree.text) if is_integer(tree) else None


def _power_of_ten(tree: Node) -> int | None:
    return signed_integer(tree.args[1]) if tree.op == "pow" and tree.args[0].text == "10" else None


def last_place(tree: Node) -> int | None:
    """For a numeral such as −0.102, 90.29% or 9.029×10⁻¹, the power of ten of its last digit."""
    if tree.op == "number":
        return int(Decimal(tree.text).as_tuple().exponent)
    if tree.op == "neg":
        return last_place(tree.args[0])
    if tree.op == "percent":
        shift: int | None = -2
    else:
        shift = _power_of_ten(tree.args[1]) if tree.op == "mul" and len(tree.args) == 2 else None
    place = None if shift is None else last_place(tree.args[0])
    return None if place is None or shift is None else place + shift
