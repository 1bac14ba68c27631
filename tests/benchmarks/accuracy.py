"""Grading replies that were written without sight of the graders. Never tune a grader on them."""

import json
import math
from collections import Counter
from pathlib import Path

import sympy

from bot import maths
from bot.course.course import load_course
from bot.text import Refusal
from tests.benchmarks.timing import heading, row

UNSEEN = Path(__file__).with_name("unseen")


def _cases(name):
    return [json.loads(line) for line in (UNSEEN / name).read_text("utf-8").splitlines()]


def _reading(case):
    symbols = case.get("symbols", [])
    try:
        reading = maths.read(case["reply"], symbols)
    except Refusal:
        return "right" if case.get("refuse") else "refused"
    if "value" in case:
        is_right = reading.value is not None and math.isclose(
            reading.value, case["value"], rel_tol=1e-6
        )
    elif "expr" in case:
        key = sympy.sympify(case["expr"], {name: sympy.Symbol(name) for name in symbols})
        is_right = maths.equivalent(reading.expr, key, dict.fromkeys(symbols, (0.1, 0.9)))
    else:
        is_right = False
    return "right" if is_right else "misread"


def _points(question, reply):
    try:
        return question.judge(question.instantiate(0), reply, "en").points
    except Refusal:
        return {"ratio": False, "cancels": False}


def main():
    outcomes = Counter(map(_reading, _cases("replies.jsonl")))
    heading("Unseen maths", "right", "refused", "misread")
    row(f"{outcomes.total()} replies", *(outcomes[o] for o in ("right", "refused", "misread")))

    question = load_course().questions["mh/why-no-constant"]
    graded = [(case, _points(question, case["reply"])) for case in _cases("explanations.jsonl")]
    exact = sum(all(case[name] == found[name] for name in found) for case, found in graded)
    undeserving = [found for case, found in graded if not (case["ratio"] or case["cancels"])]
    credited = sum(any(found.values()) for found in undeserving)
    heading("Unseen explanations", "both right", "false credit")
    row(f"{len(graded)} replies", exact, f"{credited} of {len(undeserving)}")


if __name__ == "__main__":
    main()
