"""Numbers as spreadsheets write them, in any locale. One that could mean two things is refused."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from bot.course.importing.drafts import Band
from bot.course.problems import quoted
from bot.text import Refusal

_NUMBER = re.compile(r"([-+]?)([\d.,' ]*\d[.,]?)(e[-+]?\d{1,2})? ?(%?)", re.ASCII)
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([.,' ])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_TWO_READINGS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_FRACTION = re.compile(r"([-+]?\d{1,9}) ?/ ?([1-9]\d{0,8})")
_PLUS_MINUS = re.compile(r"±|\+/?-")
_RANGE = re.compile(r"\.\.|~|\bto\b|至|到")
_MAX_LENGTH = 100


def _normal(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return text.translate(str.maketrans("−–’⁄", "--'/"))


def decimal_mark(cells: Iterable[str], otherwise: str) -> str | None:
    """The mark that a sheet's unambiguous numbers use, or None if they use both."""
    marks = {
        found[1]
        for cell in cells
        for digits in re.findall(r"[\d.,]+", _normal(cell).replace("..", " "))
        if (found := re.fullmatch(r"\d+([.,])\d+", digits)) and not _TWO_READINGS.fullmatch(digits)
    }
    return None if len(marks) > 1 else next(iter(marks), otherwise)


def looks_numeric(text: str) -> bool:
    ends = _RANGE.split(_PLUS_MINUS.sub("~", _normal(text[:_MAX_LENGTH])))
    return len(ends) < 3 and all(
        _NUMBER.fullmatch(end.strip()) or _FRACTION.fullmatch(end.strip()) for end in ends
    )


def _with_a_point(digits: str, mark: str | None) -> str | None:
    if found := _TWO_READINGS.fullmatch(digits):
        if found[1] != mark:
            whole, decimal = digits.replace(found[1], ""), f"{digits}0"
            raise Refusal("importing.ambiguous", text=quoted(digits), whole=whole, decimal=decimal)
    elif grouped := _GROUPED.fullmatch(digits):
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}".rstrip(".")
    return digits.replace(",", ".") if re.fullmatch(r"\d*[.,]?\d*", digits) else None


def read_number(text: str, decimal_mark: str | None) -> Decimal:
    written = _normal(text) if len(text) <= _MAX_LENGTH else ""
    if fraction := _FRACTION.fullmatch(written):
        return Decimal(repr(int(fraction[1]) / int(fraction[2])))
    found = _NUMBER.fullmatch(written)
    digits = found and _with_a_point(found[2].strip(), decimal_mark)
    if not found or not digits:
        raise Refusal("importing.not_a_number", text=quoted(text))
    return Decimal(f"{found[1]}{digits}{found[3] or ''}").scaleb(-2 if found[4] else 0)


def read_tolerance(text: str, answer: str, middle: Decimal, decimal_mark: str | None) -> Decimal:
    """A percentage is relative to the answer, unless that is itself a percentage."""
    tolerance = read_number(_PLUS_MINUS.sub("", text, 1), decimal_mark)
    is_relative = "%" in _normal(text) and "%" not in _normal(answer)
    return abs(tolerance * middle if is_relative else tolerance)


def read_band(text: str, decimal_mark: str | None) -> Band:
    """`3.14`, `3.14 ± 0.01` or `3.1..3.2`."""
    written = _normal(text)
    if len(ends := _RANGE.split(written)) == 2:
        return Band.between(*(read_number(end, decimal_mark) for end in ends))
    if len(sides := _PLUS_MINUS.split(written)) == 2:
        middle = read_number(sides[0], decimal_mark)
        return Band(middle, read_tolerance(sides[1], sides[0], middle, decimal_mark))
    return Band(read_number(text, decimal_mark))
