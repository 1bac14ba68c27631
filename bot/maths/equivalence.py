"""Whether two formulas are the same function, decided by comparing them at fixed points."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Literal

from sympy import Expr

from bot.maths.arithmetic import Wide, divide
from bot.maths.evaluation import wide_value
from bot.maths.symbolic import from_sympy
from bot.maths.tree import Node, number, walk
from bot.text import Refusal

Point = dict[str, float]
Domains = Mapping[str, tuple[float, float]]
UpTo = Literal["factor", "offset"] | None

_TOLERANCE = 1e-9
_PROBES = 24
_CANDIDATES = 160
_PER_SIDE = 3
_MAX_KINKS = 12


def _value(tree: Node, point: Point) -> Wide | None:
    try:
        return wide_value(tree, point)
    except Refusal:
        return None


def _inside(low: float, high: float, share: float) -> float:
    """The point a given share of the way along an interval, which may have no end."""
    if math.isinf(low) and math.isinf(high):
        return math.log(share / (1 - share))
    if math.isinf(low) or math.isinf(high):
        return low - math.log(1 - share) if math.isinf(high) else high + math.log(share)
    return low + (high - low) * share


def spread(domains: Domains, near_edges: bool = False) -> Iterator[Point]:
    """Endless scattered points, the same ones each time."""
    generator = random.Random(0)

    def share() -> float:
        if not near_edges or generator.random() < 0.2:
            return generator.uniform(0.02, 0.98)
        gap = 10 ** generator.uniform(-9, -1)
        return gap if generator.random() < 0.5 else 1 - gap

    while True:
        yield {name: _inside(*domains[name], share()) for name in sorted(domains)}


def _kinks(tree: Node) -> Iterator[Node]:
    """Expressions whose sign picks the branch of a min, max or abs."""
    for item in walk(tree):
        if item.op in ("min", "max", "abs", "<", "<=", ">", ">="):
            branches = (*item.args, number("0")) if item.op == "abs" else item.args
            for one, other in combinations(branches, 2):
                yield Node("add", (one, Node("neg", (other,))))


def _across(kink: Node, below: Point, above: Point) -> Iterator[Point]:
    """Points that close in on the kink from both sides, which finds a narrow branch between two."""
    for _ in range(14):
        middle = {name: (below[name] + above[name]) / 2 for name in below}
        if not (gap := _value(kink, middle)):
            return
        below, above = (middle, above) if gap < 0 else (below, middle)
        yield middle


def _around(kink: Node, candidates: Sequence[Point]) -> Iterator[Point]:
    sides: dict[bool, list[Point]] = {False: [], True: []}
    for point in candidates:
        if gap := _value(kink, point):
            sides[gap > 0].append(point)
        if min(map(len, sides.values())) >= _PER_SIDE:
            break
    for points in sides.values():
        yield from points[:_PER_SIDE]
    if all(sides.values()):
        yield from _across(kink, sides[False][0], sides[True][0])


def _is_close(one: Wide, other: Wide, scale: Wide, tolerance: float) -> bool:
    return bool(abs(one - other) <= tolerance * max(abs(one), abs(other), scale))


def _noise_scale(trees: Sequence[Node], point: Point) -> Wide:
    """How far the values move when the point is nudged: near a zero, rounding error is of that size."""
    nudged = {name: value * (1 - 1e-4) for name, value in point.items()}
    pairs = [(_value(tree, point), _value(tree, nudged)) for tree in trees]
    return min(abs(a - b) if a is not None and b is not None else 0.0 for a, b in pairs)


def agree_at(reply: Node, key: Node, points: Sequence[Point], up_to: UpTo) -> bool:
    """Whether the reply matches the key at every one of the points where the key is defined."""
    rows = [
        (point, k, _value(reply, point))
        for point in points
        if (k := _value(key, point)) is not None
    ]
    if not rows or any(got is None for _, _, got in rows):
        return False
    factor, offset, scale = 1.0, 0.0, 0.0
    if up_to == "factor":
        factor = next((divide(got, wanted) for _, wanted, got in rows if wanted), 1.0)
    elif up_to == "offset":
        _, wanted, got = min(rows, key=lambda row: abs(row[1]))
        offset, scale = got - wanted, max(abs(got), abs(wanted)) * 1e-4
    for point, wanted, got in rows:
        scaled = divide(got - offset, factor) if factor > 0 else None
        if scaled is None or not (
            _is_close(scaled, wanted, scale, _TOLERANCE)
            or _is_close(scaled, wanted, _noise_scale([key], point), _TOLERANCE)
        ):
            return False
    return True


def equivalent(reply_expr: Expr, key_expr: Expr, domains: Domains, *, up_to: UpTo = None) -> bool:
    """Whether a reply equals the key over the domains, or up to a positive factor or an offset."""
    reply, key = from_sympy(reply_expr), from_sympy(key_expr)
    points = list(islice(spread(domains), _PROBES))
    if not agree_at(reply, key, points, up_to):
        return False
    kinks = list(dict.fromkeys([*_kinks(key), *_kinks(reply)]))[:_MAX_KINKS]
    if not kinks:
        return True
    candidates = points + list(islice(spread(domains, near_edges=True), _CANDIDATES))
    points += [point for kink in kinks for point in _around(kink, candidates)]
    return agree_at(reply, key, points, up_to)
