"""One line of `--jsonl` input."""

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.questions.variants import Name
from bot.text import Refusal


class _Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    reply: str
    symbols: list[Name] | None = Field(None, max_length=30)


def parse_line(line: str, default_symbols: list[str]) -> tuple[str, list[str]]:
    try:
        parsed = _Line.model_validate_json(line.removeprefix("\ufeff"))
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(
            "cli.bad_line", why=" ".join([*map(str, first["loc"]), first["msg"]])
        ) from None
    return parsed.reply, parsed.symbols or default_symbols
