from pydantic import TypeAdapter

from bot.questions.kinds import AnyQuestion
from tests.world import shipped_course


def question(**fields):
    return TypeAdapter(AnyQuestion).validate_python(
        {"id": "q", "title": "T", "prompt": "P"} | fields
    )


def lab(name):
    return shipped_course().questions[f"mh/{name}"]


def judge(asked, reply, variant=0, lang="en"):
    return asked.judge(asked.instantiate(variant), reply, lang)
