"""From a YAML file to a lesson."""

from pathlib import Path

from ruamel.yaml import YAML

from bot.course.lesson import Lesson


def lesson_files(path: Path) -> list[Path]:
    return sorted(path.glob("*.y*ml")) if path.is_dir() else [path]


def load_lesson(file: Path) -> Lesson:
    return Lesson.model_validate(YAML(typ="safe").load(file))
