import pytest

from tests.questions.asking import judge, question

UNIT = [0.05, 0.95]
ALPHA = question(
    kind="formula",
    key="min(1, (theta_prime/theta)^a)",
    parameters={"a": {"first": 3, "from": 2, "to": 9}},
    symbols={"theta": UNIT, "theta_prime": UNIT},
    mistakes=[{"id": "uncapped", "value": "(theta_prime/theta)^a"}],
)


@pytest.mark.parametrize(
    ("reply", "credit", "mistake"),
    [
        (r"\alpha = \min\left(1, \frac{\theta'^3}{\theta^3}\right)", 1, None),
        ("min(θ′,θ)³/θ³", 1, None),
        ("(theta'/theta)^3", 0, "uncapped"),
        ("1", 0, None),
    ],
)
def test_a_formula_must_agree_on_both_sides_of_a_min(reply, credit, mistake):
    verdict = judge(ALPHA, reply)
    assert (verdict.credit, verdict.mistake) == (credit, mistake)


@pytest.mark.parametrize(
    ("up_to", "credits"), [(None, [0, 0]), ("factor", [1, 0]), ("offset", [0, 1])]
)
def test_a_constant_matters_unless_the_question_says_not(up_to, credits):
    asked = question(kind="formula", key="x^2", symbols={"x": UNIT}, up_to=up_to)
    assert [judge(asked, reply).credit for reply in ("3x^2", "x^2+3")] == credits


@pytest.mark.parametrize(
    ("up_to", "reply", "credit"),
    [
        ("factor", "x^2/Z", 1),
        ("factor", "C x^2", 1),
        ("offset", "x^2 + C", 1),
        ("factor", "x^C", 0),
    ],
)
def test_a_constant_that_does_not_matter_may_be_written(up_to, reply, credit):
    asked = question(kind="formula", key="x^2", symbols={"x": UNIT}, up_to=up_to)
    assert judge(asked, reply).credit == credit
