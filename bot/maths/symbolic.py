"""Between the light tree and unevaluated sympy trees. sympy is given only names and digits."""

from collections.abc import Callable

import sympy
from sympy import Expr, Function, S
from sympy.core.function import AppliedUndef

from bot.maths.evaluation import finite
from bot.maths.tree import Node, node, number
from bot.text import Refusal


# sympy's own comparisons are not numbers, and it has no unevaluated round, mean or if.
class Less(Function): ...  # type: ignore[misc]


class AtMost(Function): ...  # type: ignore[misc]


class Greater(Function): ...  # type: ignore[misc]


class AtLeast(Function): ...  # type: ignore[misc]


class Equal(Function): ...  # type: ignore[misc]


class Unequal(Function): ...  # type: ignore[misc]


class Round(Function): ...  # type: ignore[misc]


class Mean(Function): ...  # type: ignore[misc]


class If(Function): ...  # type: ignore[misc]


_SAME_NAME = "exp sin cos tan sinh cosh tanh asin acos atan gamma factorial binomial beta floor"
_CLASSES = {name: getattr(sympy, name) for name in _SAME_NAME.split()} | {
    "add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow, "ln": sympy.log, "abs": sympy.Abs,
    "min": sympy.Min, "max": sympy.Max, "lgamma": sympy.loggamma, "ceil": sympy.ceiling,
    "<": Less, "<=": AtMost, ">": Greater, ">=": AtLeast, "=": Equal, "!=": Unequal,
    "round": Round, "mean": Mean, "if": If,
}  # fmt: skip
_OPS = {cls: op for op, cls in _CLASSES.items()}


def _build(op: str, *args: Expr) -> Expr:
    if op in ("min", "max"):
        # Their constructor sorts its arguments, which evaluates them and loses the typed order.
        built = Expr.__new__(_CLASSES[op], *args)
        built._argset = frozenset(args)
        return built
    return _CLASSES[op](*args, evaluate=False)


def _quotient(top: Expr, bottom: Expr) -> Expr:
    return _build("mul", top, _build("pow", bottom, S.NegativeOne))


def _negative(value: Expr) -> Expr:
    return -value if value.is_Number and value.is_positive else _build("mul", S.NegativeOne, value)


_COMPOSITES: dict[str, Callable[..., Expr]] = {
    "pi": lambda: S.Pi,
    "e": lambda: S.Exp1,
    "neg": _negative,
    "div": _quotient,
    "percent": lambda value: _quotient(value, sympy.Integer(100)),
    "sqrt": lambda value: _build("pow", value, S.Half),
    "log": lambda value, base: _quotient(_build("ln", value), _build("ln", base)),
}


def to_sympy(tree: Node) -> Expr:
    """The tree in sympy, with nothing worked out."""
    op = tree.op
    if op == "number":
        return sympy.Integer(int(tree.text)) if tree.text.isdigit() else sympy.Float(tree.text, 15)
    if op == "symbol":
        return sympy.Symbol(tree.text)
    args = [to_sympy(arg) for arg in tree.args]
    if op == "call":
        return Function(tree.text)(*args, evaluate=False)
    if op == "pow" and args[0] is S.Exp1:
        return _build("exp", args[1])
    return _COMPOSITES[op](*args) if op in _COMPOSITES else _build(op, *args)


def number_tree(value: float) -> Node:
    """A float as it would be typed, without binary noise."""
    size = number(f"{abs(finite(value)):.15g}")
    return node("neg", size) if value < 0 else size


def _from_number(expr: Expr) -> Node:
    if expr.is_Rational:
        size = number(str(abs(expr.p)))
        size = size if expr.q == 1 else node("div", size, number(str(expr.q)))
    elif expr.is_Float:
        fits = expr.is_zero or 1e-300 < abs(float(expr)) < 1e300
        size = number_tree(abs(float(expr))) if fits else number(str(abs(expr)))
    else:
        raise Refusal("maths.infinite")
    return node("neg", size) if expr.is_negative else size


def _is_reciprocal(expr: Expr) -> bool:
    return bool(expr.is_Pow and expr.exp is S.NegativeOne)


def _from_product(factors: tuple[Expr, ...]) -> Node:
    if len(factors) == 1:
        return from_sympy(factors[0])
    if factors[0] is S.NegativeOne and not _is_reciprocal(factors[1]):
        return node("neg", _from_product(factors[1:]))
    if _is_reciprocal(factors[-1]):
        return node("div", _from_product(factors[:-1]), from_sympy(factors[-1].base))
    return node("mul", *map(from_sympy, factors))


def from_sympy(expr: Expr) -> Node:
    """The light tree of a sympy expression."""
    if expr.is_Symbol:
        return Node("symbol", (), expr.name)
    if expr.is_Number:
        return _from_number(expr)
    if expr is S.Pi or expr is S.Exp1:
        return Node("pi" if expr is S.Pi else "e")
    if expr.is_Mul:
        return _from_product(expr.args)
    if expr.is_Pow and expr.exp is S.Half:
        return node("sqrt", from_sympy(expr.base))
    args = map(from_sympy, expr.args)
    if isinstance(expr, AppliedUndef):
        return node("call", *args, text=expr.name)
    if type(expr) not in _OPS:
        raise Refusal("maths.undefined")
    return node(_OPS[type(expr)], *args)
