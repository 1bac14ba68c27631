"""A lesson as YAML that a teacher can read and edit."""

import io
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import LiteralScalarString

from bot.course.document import plain_value
from bot.course.lesson import Lesson


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidy(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidy(item) for item in value]
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    if isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable():
        return LiteralScalarString(value)
    if isinstance(value, str) and isinstance(number := plain_value(value), int | float):
        return number
    return value


def lesson_yaml(lesson: Lesson) -> str:
    yaml, stream = YAML(pure=True), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 10_000
    yaml.dump(_tidy(lesson.model_dump(mode="json", exclude_unset=True)), stream)
    # A blank line before each page and question.
    return stream.getvalue().replace("\n  - ", "\n\n  - ").replace(":\n\n  - ", ":\n  - ")
