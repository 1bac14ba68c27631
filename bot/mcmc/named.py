"""Densities that have names: the presets, and families such as Beta(19, 11)."""

import math
import re
from typing import NamedTuple

from bot import maths
from bot.mcmc.logspace import Node
from bot.mcmc.settings import Interval
from bot.mcmc.wording import number_text
from bot.text import LANGUAGES, Message, Refusal, say
from bot.text.markup import code

LINE, POSITIVE, UNIT = (-math.inf, math.inf), (0.0, math.inf), (0.0, 1.0)

PRESETS = {
    "lesson": "theta^18 (1-theta)^10",
    "two-modes": "2 exp(-(x+2)^2) + 3 exp(-(x-2)^2)",
    "heavy-tails": "1/(1+x^2)",
    "correlated": "exp(-(x^2 - 1.8 x y + y^2)/0.38)",
    "banana": "exp(-x^2/2 - 2 (y - x^2/2)^2)",
    "donut": "exp(-8 (sqrt(x^2+y^2) - 2)^2)",
}


class Family(NamedTuple):
    spellings: str
    parameters: str  # a lower-case one has to be positive
    kernel: str
    support: Interval = LINE


FAMILIES = {
    "Beta": Family("beta 贝塔", "ab", "theta^(a-1) * (1-theta)^(b-1)", UNIT),
    "Normal": Family("normal norm n gaussian 正态 高斯", "Ab", "exp(-((x-A)/b)^2/2)"),
    "Gamma": Family("gamma 伽马", "ab", "x^(a-1) * exp(-b*x)", POSITIVE),
    "InvGamma": Family("invgamma inversegamma 逆伽马", "ab", "x^(-a-1) * exp(-b/x)", POSITIVE),
    "Exponential": Family("exponential expon exp 指数", "a", "exp(-a*x)", POSITIVE),
    "LogNormal": Family("lognormal 对数正态", "Ab", "exp(-((ln(x)-A)/b)^2/2)/x", POSITIVE),
    "ChiSquared": Family("chisquared chisq chi2 卡方", "a", "x^(a/2-1) * exp(-x/2)", POSITIVE),
    "Uniform": Family("uniform unif u 均匀", "AB", "1"),
    "Cauchy": Family("cauchy 柯西", "Ab", "1/(1 + ((x-A)/b)^2)"),
    "StudentT": Family("studentt student t", "a", "(1 + x^2/a)^(-(a+1)/2)"),
    "Laplace": Family("laplace 拉普拉斯", "Ab", "exp(-abs(x-A)/b)"),
}
_SPELLINGS = {word: name for name, f in FAMILIES.items() for word in f.spellings.split()}
_WIDE = str.maketrans("（），～", "(),~")
_DRESSING = re.compile(r"^[^~]*~|^.*\\sim|\\(?:text|math\w+|operatorname|left|right)|分布|[$`\\]")
_CALL = re.compile(r"\s*\{?([\w -]+)\}?\s*\((.*)\)\s*")
_NORMAL_TERM = re.compile(r"(?<![A-Za-z])(?:[Nn]ormal|N)\(([^(),]+,[^(),]+)\)")


class Formula(NamedTuple):
    """What some text names or spells out."""

    tree: Node
    values: dict[str, float]
    text: str
    name: Message | None = None
    support: Interval = LINE


def _squashed(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.lower())


def preset_name(preset: str) -> Message:
    return Message(f"mcmc.preset.{preset}")


def _preset(text: str) -> str | None:
    for preset in PRESETS:
        names = [preset, *(say(lang, f"mcmc.preset.{preset}") for lang in LANGUAGES)]
        if _squashed(text) in map(_squashed, names):
            return preset
    return None


def _parameters(name: str, arguments: str) -> dict[str, float]:
    letters, typed = FAMILIES[name].parameters, arguments.split(",")
    if name == "Normal":  # N(0, 2²) is the textbook way to say that the SD is 2.
        typed[-1] = re.sub(r"(?:\^\{?2\}?|²)\s*$", "", typed[-1])
    numbers = [maths.read(text).value or 0.0 for text in typed]
    values = dict(zip(letters, numbers, strict=False))
    in_order = name != "Uniform" or numbers[0] < numbers[-1]
    positive = all(value > 0 for letter, value in values.items() if letter.islower())
    if len(numbers) != len(letters) or not (in_order and positive):
        usage = Message(
            f"mcmc.family.{name}", **{letter.lower(): letter.lower() for letter in letters}
        )
        example = f"{name}({', '.join(letters.lower())})"
        key = "mcmc.bad_uniform" if name == "Uniform" else "mcmc.bad_parameters"
        raise Refusal(key, example=code(example), usage=usage)
    return values


def _family(text: str) -> Formula | None:
    call = _CALL.fullmatch(re.sub(_DRESSING, "", text))
    name = _SPELLINGS.get(_squashed(call[1])) if call else None
    if not call or not name or not re.fullmatch(r"[\d\s.,eE+\-−/*^²{}]*", call[2]):
        return None
    family, values = FAMILIES[name], _parameters(name, call[2])
    shown = {letter.lower(): number_text(value, 12) for letter, value in values.items()}
    return Formula(
        maths.parse(family.kernel, ["theta", "x", *values]),
        values,
        f"{name}({', '.join(shown.values())})",
        Message(f"mcmc.family.{name}", **shown),
        (values["A"], values["B"]) if name == "Uniform" else family.support,
    )


def _spelt_out_normal(term: re.Match[str]) -> str:
    mean, sd = _parameters("Normal", term[1]).values()
    return f"(exp(-((x{-mean:+.12g})/{sd:.12g})^2/2)/{sd:.12g})"


def find_formula(text: str) -> Formula:
    """Read a preset, a named family, or a formula, in which Normal(m, s) may be a term."""
    text = text.translate(_WIDE)
    if family := _family(text):
        return family
    preset = _preset(text)
    reading = maths.read_density(
        PRESETS[preset] if preset else _NORMAL_TERM.sub(_spelt_out_normal, text)
    )
    return Formula(reading.expr, {}, reading.text, preset_name(preset) if preset else None)
