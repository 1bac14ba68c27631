from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.text import Refusal
from tests.questions.asking import judge, lab, question

VARIANTS = st.integers(0, 10**6)


@pytest.mark.parametrize(
    "reply",
    [
        "B",
        "b",
        "(B)",
        "b)",
        "B.",
        "Ｂ",
        "**B**",
        "选B",
        "答案是 B。",
        "我选b吧",
        "option B",
        "I think it's b",
        "2",
        "Most proposals are rejected, and the chain sticks",
        "B. 提议大多被拒绝，链卡在原地。",
    ],
)
def test_a_choice_is_read_however_it_is_typed(reply):
    assert judge(lab("step-too-large"), reply).credit == 1


@pytest.mark.parametrize("reply", ["", "A B", "A or B", "not B", "不是B", "E", "0", "bad", "BB"])
def test_a_hedged_or_unknown_choice_costs_no_try(reply):
    with pytest.raises(Refusal):
        judge(lab("step-too-large"), reply)


def test_a_digit_means_the_value_when_the_options_are_numbers():
    asked = question(kind="choice", options=[{"text": 2}, {"text": 3, "right": True}, {"text": 5}])
    assert [judge(asked, reply).credit for reply in ("3", "2", "B")] == [1, 0, 1]
    with pytest.raises(Refusal):
        judge(asked, "1")


def test_each_wrong_option_explains_itself():
    verdicts = [judge(lab("step-too-large"), letter) for letter in "ACD"]
    assert len({verdict.feedback for verdict in verdicts if verdict.feedback}) == 3


def test_two_options_give_one_try():
    assert question(kind="choice", options=[{"text": "x", "right": True}, {"text": "y"}]).tries == 1
    assert question(kind="true-false", key=True).tries == 1


@pytest.mark.parametrize(
    ("reply", "credit"), [("A B", 1), ("ba", 1), ("A", 0.5), ("A,B,C", 0.5), ("ABCD", 0), ("C", 0)]
)
def test_several_gives_and_takes_shares(reply, credit):
    options = [{"text": f"option {n}", "right": n < 2} for n in range(4)]
    assert judge(question(kind="several", options=options), reply).credit == credit


@pytest.mark.parametrize(
    ("reply", "credit"),
    [
        ("true", 1),
        ("T", 1),
        ("对", 1),
        ("答案是正确", 1),
        ("A", 1),
        ("False.", 0),
        ("不对", 0),
        ("错", 0),
    ],
)
def test_true_or_false_in_either_language(reply, credit):
    assert judge(question(kind="true-false", key=True), reply).credit == credit


@pytest.mark.parametrize("reply", ["A-C", "A to C", "1-3", "bad"])
def test_a_range_of_options_is_not_guessed_at(reply):
    options = [{"text": f"option {n}", "right": n < 3} for n in range(4)]
    with pytest.raises(Refusal):
        judge(question(kind="several", options=options), reply)


@pytest.mark.parametrize(
    ("reply", "credit"),
    [("A. True", 1), ("是的", 1), ("it's correct", 1), ("B. 错误", 0), ("不是", 0), ("不正确", 0)],
)
def test_true_or_false_as_the_buttons_and_people_say_it(reply, credit):
    assert judge(question(kind="true-false", key=True), reply).credit == credit


def test_exactly_three_orders_are_right():
    orders = ("".join(order) for order in permutations("12345"))
    right = {order for order in orders if judge(lab("one-iteration"), order).credit == 1}
    assert right == {"35241", "32541", "23541"}


@pytest.mark.parametrize(
    "reply",
    ["3,5,2,4,1", "3→5→2→4→1", "3 -> 5 -> 2 -> 4 -> 1", "３、５、２、４、１", "顺序是 3-5-2-4-1"],
)
def test_an_order_is_read_with_any_separator(reply):
    assert judge(lab("one-iteration"), reply).credit == 1


def test_a_wrong_order_earns_part_and_names_the_first_step_that_is_too_early():
    verdict = judge(lab("one-iteration"), "3 5 4 2 1")
    assert (verdict.credit, verdict.mistake) == (7 / 8, "decide-too-early")
    assert verdict.feedback.startswith("Step 4")
    assert judge(lab("one-iteration"), "1 4 2 5 3").credit == 0


@pytest.mark.parametrize(
    ("reply", "credit"),
    [
        ("1d 2a 3c 4b", 1),
        ("4-B, 3-C, 2-A, 1-D", 1),
        ("d1 a2 c3 b4", 1),
        ("dacb", 1),
        ("1d 2a 3b 4c", 0.5),
    ],
)
def test_a_match_earns_credit_for_each_pair(reply, credit):
    assert judge(lab("terms"), reply).credit == credit


@pytest.mark.parametrize(
    ("name", "reply"),
    [("one-iteration", r) for r in ("3 5 2 4", "3 3 2 4 1", "3 5 2 4 6")]
    + [("terms", r) for r in ("1d 2a", "1a 2a 3a 4a", "1d 1a 3c 4b", "1d 2a 3c 4e")],
)
def test_an_incomplete_order_or_match_costs_no_try(name, reply):
    with pytest.raises(Refusal):
        judge(lab(name), reply)


@given(VARIANTS)
def test_shuffling_keeps_the_key_right_and_never_shows_it(number):
    for name, as_shown in (("one-iteration", "12345"), ("terms", "abcd"), ("step-too-large", None)):
        key = lab(name).model_answer(lab(name).instantiate(number), "en")
        assert judge(lab(name), key, number).credit == 1
        assert as_shown is None or judge(lab(name), as_shown, number).credit < 1


def test_steps_that_need_each_other_are_an_authoring_error():
    steps = [{"id": "a", "text": "A", "after": ["b"]}, {"id": "b", "text": "B", "after": ["a"]}]
    with pytest.raises(ValidationError, match="step_cycle"):
        question(kind="order", steps=steps)


@pytest.mark.parametrize(
    ("reply", "credit"),
    [
        ("Burn-in", 1),
        (" ＢＵＲＮ-ＩＮ. ", 1),
        ("答案是预热", 1),
        ("warm start", 0.5),
        ("not burn-in", 0),
    ],
)
def test_short_text_ignores_case_width_and_lead_ins(reply, credit):
    answers = [{"text": {"en": "burn-in", "zh": "预热"}}, {"text": "warm*", "credit": 0.5}]
    assert judge(question(kind="text", answers=answers), reply).credit == credit
