"""Reading the files that authors give us."""

from pathlib import Path
from typing import NamedTuple

from bot.course import limits
from bot.text import Refusal
from bot.text.markup import plain

# Left to choose among every code page, the detector reads short Chinese files as Korean or Thai.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252", "cp1251"]


class Decoded(NamedTuple):
    text: str  # with \n between its lines
    is_guess: bool  # only Unicode can be told for certain


def read_file(file: Path) -> bytes:
    """A file's bytes; of one that is too large, just enough for `require_size` to refuse."""
    try:
        with file.open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("lesson.unreadable", file=plain(str(file)), why=error.strerror) from None


def require_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal("lesson.too_large", file=plain(name), limit=limits.FILE_BYTES // 1000)


def decode(name: str, data: bytes) -> Decoded:
    from charset_normalizer import from_bytes

    require_size(name, len(data))
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10)
    # Text rich in maths symbols can look tidier as GBK, but nothing is valid UTF-8 by accident.
    best = next((r for r in readings if "utf_8" in r.could_be_from_charset), readings.best())
    if best is None or "\0" in str(best):
        raise Refusal("lesson.not_text", file=plain(name))
    text = str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, not best.encoding.startswith("utf"))
