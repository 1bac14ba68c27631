"""Trees as LaTeX, within the subset that matplotlib's mathtext draws."""

from bot.maths.display import (
    ATOM,
    COMPARISONS,
    POWER,
    PRODUCT,
    SIGNED,
    SUM,
    binding,
    name_parts,
    write_sum,
)
from bot.maths.names import GREEK
from bot.maths.tree import Node, is_integer, last_place

_TEMPLATES = {
    "pi": r"\pi", "e": "e", "div": r"\dfrac{{{}}}{{{}}}", "sqrt": r"\sqrt{{{}}}",
    "abs": r"\left|{}\right|", "binomial": r"\binom{{{}}}{{{}}}",
    "floor": r"\lfloor {}\rfloor", "ceil": r"\lceil {}\rceil",
}  # fmt: skip
_AFFIXES = {"neg": ("-{}", PRODUCT), "factorial": ("{}!", ATOM), "percent": (r"{}\%", ATOM)}
_RELATIONS = {"<=": r"\leq", ">=": r"\geq", "!=": r"\neq"}
_COMMANDS = {"gamma": r"\Gamma", "beta": r"\mathrm{B}"} | {
    name: "\\" + name
    for name in ("ln", "log", "exp", "min", "max", "sin", "cos", "tan", "sinh", "cosh", "tanh")
}


def _upright(word: str) -> str:
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}".replace("_", r"\_")


def _symbol(name: str) -> str:
    base, subscript, marks = name_parts(name)
    letter = "\\" + base if base in GREEK else _upright(base)
    return letter + (f"_{{{_upright(subscript)}}}" if subscript else "") + marks


def _number(digits: str) -> str:
    mantissa, _, exponent = digits.partition("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}" if exponent else mantissa


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)"


def _within(tree: Node, least: int) -> str:
    strength = POWER if tree.op == "div" else binding(tree)
    return tree_latex(tree) if strength >= least else _bracketed(tree_latex(tree))


def _product(factors: tuple[Node, ...]) -> str:
    latex = _within(factors[0], SIGNED)
    for factor in factors[1:]:
        shown = _within(factor, POWER)
        is_numeric = shown[0].isdigit() or factor.op == "div" or last_place(factor) is not None
        needs_dot = is_numeric or latex.endswith("%")
        latex += (r" \cdot " if needs_dot else r"\,") + shown
    return latex


def _power(base: Node, exponent: Node) -> str:
    shown = _within(base, ATOM + (base.op in ("ln", "log")))
    if base.op == "symbol" and shown[-1] in "'*":
        shown = f"{{{shown}}}"
    return shown + "^{" + tree_latex(exponent).replace(r"\dfrac", r"\frac") + "}"


def _call(tree: Node) -> str:
    name, args = _COMMANDS.get(tree.op) or _upright(tree.text or tree.op), tree.args
    if tree.op == "log" and is_integer(args[1]):
        name, args = rf"\log_{{{args[1].text}}}", args[:1]
    return name + _bracketed(r",\ ".join(map(tree_latex, args)) or r"\,")


_WRITERS = {
    "number": lambda tree: _number(tree.text),
    "symbol": lambda tree: _symbol(tree.text),
    "add": lambda tree: write_sum(tree.args, _within, "-"),
    "mul": lambda tree: _product(tree.args),
    "pow": lambda tree: _power(*tree.args),
}


def tree_latex(tree: Node) -> str:
    """A tree as LaTeX, without the dollar signs."""
    op, args = tree.op, tree.args
    if op in _TEMPLATES:
        return _TEMPLATES[op].format(*map(tree_latex, args))
    if op in _AFFIXES:
        template, least = _AFFIXES[op]
        return template.format(_within(args[0], least))
    if op in COMPARISONS:
        return f"{_within(args[0], SUM)} {_RELATIONS.get(op, op)} {_within(args[1], SUM)}"
    return _WRITERS.get(op, _call)(tree)
