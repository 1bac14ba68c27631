"""Whether two formulas are the same function, decided by comparing them at fixed points."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Literal

from sympy import Expr

from bot.maths.arithmetic import Wide, divide, multiply
from bot.maths.evaluation import wide_value
from bot.maths.symbolic import from_sympy
from bot.maths.tree import Node, number, walk
from bot.text import Refusal

Point = dict[str, float]
Domains = Mapping[str, tuple[float, float]]
UpTo = Literal["factor", "offset"] | None

_TOLERANCE = 1e-9
_INNER_PROBES, _EDGE_PROBES, _PROBES_PER_SIDE = 24, 8, 3
_SEARCH_STEPS = 60
_MAX_KINKS = 8
_CANCELLING = ("add", "ln", "log", "sin", "cos")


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


def spread(domains: Domains, nearest_edge: float | None = None) -> Iterator[Point]:
    """Endless scattered points, the same each time; on request, crowded towards the edges."""
    generator = random.Random(0)

    def share() -> float:
        if nearest_edge is None:
            return generator.uniform(0.02, 0.98)
        gap = 0.5 * math.pow(nearest_edge, generator.random())
        return gap if generator.random() < 0.5 else 1 - gap

    while True:
        yield {name: _inside(*domains[name], share()) for name in sorted(domains)}


def _kinks(tree: Node) -> Iterator[Node]:
    """Expressions whose sign picks the branch of a min, max or abs, innermost first."""
    for item in reversed(list(walk(tree))):
        if item.op in ("min", "max", "abs", "<", "<=", ">", ">="):
            branches = (*item.args, number("0")) if item.op == "abs" else item.args
            for one, other in islice(combinations(branches, 2), _MAX_KINKS):
                yield Node("add", (one, Node("neg", (other,))))


def _other_side(kink: Node, point: Point, gap: Wide, domains: Domains) -> Point | None:
    """Walk downhill from the point nearest the kink, until its sign changes."""
    step = 0.25
    for _ in range(_SEARCH_STEPS // max(len(domains), 1)):
        moves = [
            point | {name: point[name] + (end - point[name]) * step}
            for name, (low, high) in domains.items()
            for end in (_inside(low, high, 1e-9), _inside(low, high, 1 - 1e-9))
        ]
        gaps = [(new / gap, at) for at, move in enumerate(moves) if (new := _value(kink, move))]
        ratio, best = min(gaps, default=(1, 0))
        if ratio < 0:
            return moves[best]
        if ratio < 1:
            point, gap = moves[best], gap * ratio
        else:
            step /= 2
    return None


def _around(kink: Node, candidates: Sequence[Point], domains: Domains) -> Iterator[Point]:
    """Points on each side of a kink, and then ever closer to it."""
    gaps = [(gap, point) for point in candidates if (gap := _value(kink, point))]
    below, above = ([point for gap, point in gaps if gap * sign > 0] for sign in (-1, 1))
    if gaps and not (below and above):
        gap, nearest = min(gaps, key=lambda pair: abs(pair[0]))
        if found := _other_side(kink, nearest, gap, domains):
            (above if below else below).append(found)
    yield from (*below[:_PROBES_PER_SIDE], *above[:_PROBES_PER_SIDE])
    ends = below[:1] + above[:1]
    for _ in range(16 if len(ends) == 2 else 0):
        middle = {name: (ends[0][name] + ends[1][name]) / 2 for name in domains}
        ends[(_value(kink, middle) or 0) > 0] = middle
        yield middle


def _rounding_error(tree: Node, point: Point, value: Wide) -> Wide:
    """A generous estimate, found by shaking the terms of every sum: 1−2θ+θ² is noise near θ = 1."""
    generator = random.Random(0)

    def shaken(item: Node) -> Node:
        args = tuple(map(shaken, item.args))
        if item.op in _CANCELLING:
            factors = (number(repr(1 - generator.uniform(1e-14, 1e-12))) for _ in args)
            args = tuple(Node("mul", pair) for pair in zip(args, factors, strict=True))
        return item._replace(args=args)

    other = _value(shaken(tree), point)
    return 0.0 if other is None else abs(other - value)


def _rows(reply: Node, key: Node, points: Sequence[Point]) -> list[tuple[Point, Wide, Wide]]:
    """Each point with the key's value and the reply's; none if only the reply is undefined."""
    rows = []
    for point in points:
        if (wanted := _value(key, point)) is None:
            continue
        try:
            rows.append((point, wanted, wide_value(reply, point)))
        except Refusal as refusal:
            # Far out, ln(exp(…)) passes our own limits. That says nothing about the reply.
            if refusal.message.key not in ("maths.too_big", "maths.too_small"):
                return []
    return rows


def agree_at(reply: Node, key: Node, points: Sequence[Point], up_to: UpTo) -> bool:
    """Whether the reply matches the key at every one of the points where the key is defined."""
    if not (rows := _rows(reply, key, points)):
        return False
    factor, offset = 1.0, 0.0
    if up_to == "factor":
        factor = next((divide(got, wanted) for _, wanted, got in rows if wanted), 1.0)
    elif up_to == "offset":
        _, wanted, got = min(rows, key=lambda row: abs(row[1]))
        offset = got - wanted
    exact = 0
    for point, wanted, got in rows:
        target = multiply(wanted, factor)
        gap = abs(got - offset - target) - _TOLERANCE * abs(target) - 1e-13 * abs(offset)
        exact += gap <= 0 or not wanted
        if gap > 0:
            noise = (
                _rounding_error(reply, point, got) + _rounding_error(key, point, wanted) * factor
            )
            if gap > noise:
                return False
    # Rounding error may excuse a few points, but a reply cannot hide behind it.
    is_swamped = abs(offset) > 1e6 * (1 + max(abs(wanted) for _, wanted, _ in rows))
    return bool(factor > 0 and exact > len(rows) / 3 and not is_swamped)


def equivalent(reply_expr: Expr, key_expr: Expr, domains: Domains, *, up_to: UpTo = None) -> bool:
    """Whether a reply equals the key over the domains, or up to a positive factor or an offset."""
    reply, key = from_sympy(reply_expr), from_sympy(key_expr)
    points = [*islice(spread(domains), _INNER_PROBES), *islice(spread(domains, 1e-4), _EDGE_PROBES)]
    if not agree_at(reply, key, points, up_to):
        return False
    kinks = list(dict.fromkeys([*_kinks(key), *_kinks(reply)]))[:_MAX_KINKS]
    if not kinks:
        return True
    edges = list(islice(spread(domains, 1e-9), _SEARCH_STEPS))
    for kink in kinks:
        points += _around(kink, points + edges, domains)
    return agree_at(reply, key, points, up_to)
