import math

import pytest

from bot.maths import equivalent, read

DOMAINS = {"theta": (0, 1), "r": (0, 1000), "x": (-math.inf, math.inf), "a": (0.5, 20)}
DENSITY = "θ^18(1-θ)^10"


def are_same(reply, key, up_to=None):
    return equivalent(
        *(read(text, list(DOMAINS)).expr for text in (reply, key)), DOMAINS, up_to=up_to
    )


@pytest.mark.parametrize(
    ("reply", "key", "up_to"),
    [
        ("1 - 2θ + θ²", "(1-θ)²", None),
        ("(1 + r - |1 - r|)/2", "min(1, r)", None),
        ("1 - (1 + r - |1 - r|)/2", "max(0, 1 - r)", None),
        ("ln(min(1, r))", "min(0, ln r)", None),
        ("min(1, 1 - (1 - θ))", "θ", None),
        ("√(x²)", "|x|", None),
        ("exp(1800 ln θ + 1000 ln(1-θ))", "θ^1800(1-θ)^1000", None),
        ("ln(exp(-x²/θ²))", "-x²/θ²", None),
        ("(a-1)!", "Γ(a)", None),
        (f"{DENSITY}/B(19, 11)", DENSITY, "factor"),
        ("3θ^1800", "θ^1800", "factor"),
        (f"ln({DENSITY}/B(19, 11))", "18 ln θ + 10 ln(1-θ)", "offset"),
        ("0", "0", "factor"),
    ],
)
def test_other_forms_of_the_key_are_accepted(reply, key, up_to):
    assert are_same(reply, key, up_to)


@pytest.mark.parametrize(
    ("reply", "key", "up_to"),
    [
        ("θ^19(1-θ)^11", DENSITY, None),
        ("θ^19(1-θ)^11", DENSITY, "factor"),
        ("0", DENSITY, None),
        ("0", DENSITY, "factor"),
        ("θ^1801", "θ^1800", None),
        (f"1.0001{DENSITY}", DENSITY, None),
        (f"-{DENSITY}", DENSITY, "factor"),
        (f"a{DENSITY}", DENSITY, "factor"),
        ("2 ln θ", "ln θ", "offset"),
        ("1e200", "ln θ", "offset"),
        ("1", "min(1, r)", None),
        ("min(r, 999.99)", "r", None),
        ("max(r, 0.0001)", "r", None),
        ("1", "min(1, 1000|θ - 0.3|)", None),
        ("θ + max(0, 1e-6 - (θ - 0.3)²)", "θ", None),
        ("exp(ln x)", "x", None),
        ("(θ + 1e11 + 0.01) - 1e11", "θ", None),
    ],
)
def test_a_different_formula_is_not(reply, key, up_to):
    assert not are_same(reply, key, up_to)
