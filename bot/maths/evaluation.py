"""The value of a tree, by one walk over it."""

import math
from collections.abc import Callable, Mapping

from bot.maths.arithmetic import OPERATIONS, Wide, literal, narrow
from bot.maths.tree import Node
from bot.text import Refusal
from bot.text.markup import code


def wide_value(
    tree: Node, values: Mapping[str, float], call: Callable[[Node], float] | None = None
) -> Wide:
    """The value, even beyond the range of a float. `call` evaluates declared functions."""
    op = tree.op
    if op == "number":
        return literal(tree.text)
    if op == "symbol" and tree.text in values:
        return finite(values[tree.text])
    if op == "call" and call:
        return finite(call(tree))
    if op in ("symbol", "call"):
        raise Refusal("maths.no_value", name=code(tree.text))
    if op == "if":
        condition, then, otherwise = tree.args
        return wide_value(then if wide_value(condition, values, call) else otherwise, values, call)
    return OPERATIONS[op](*[wide_value(arg, values, call) for arg in tree.args])


def finite(value: float) -> float:
    if not math.isfinite(value):
        raise Refusal("maths.infinite")
    return float(value)


def constant_value(tree: Node) -> Wide | None:
    """The value, or None if it has symbols. Either way, every constant part has to be sound."""
    if tree.op == "number":
        return literal(tree.text)
    if tree.op in ("symbol", "if"):
        return None
    args = [constant_value(arg) for arg in tree.args]
    if tree.op != "call" and all(arg is not None for arg in args):
        return OPERATIONS[tree.op](*args)
    if tree.op == "div" and args[1] == 0:
        raise Refusal("maths.division_by_zero")
    if tree.op == "pow" and args[1] is not None:
        narrow(args[1])
    return None
