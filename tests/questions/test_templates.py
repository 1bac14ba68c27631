import pytest

from bot.questions.templates import fill, fill_source
from bot.text.markup import plain


@pytest.mark.parametrize(
    ("template", "text"),
    [
        (r"$\theta^{{a}}(1-\theta)^{{a-8}}$", "θ¹⁸(1−θ)¹⁰"),
        ("{{0.1+0.2}} and {{-a/7:2}}", "0.3 and −2.57"),
        ("from $5 to $6", "from $5 to $6"),
        ("`$x$` stays", "$x$ stays"),
    ],
)
def test_text_is_filled_with_numbers_and_unicode_maths(template, text):
    assert plain(fill(template, {"a": 18})) == text


def test_a_negative_number_keeps_its_meaning_in_a_density():
    assert fill_source("(x-{{m}})^2", {"m": -2}) == "(x-(-2))^2"
