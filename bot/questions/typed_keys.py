"""Reads the letters and digits that stand for options, steps and pairs."""

import re
import string
import unicodedata

from bot.text.markup import plain

LETTERS = string.ascii_uppercase

_LEAD_IN = re.compile(
    r"^(?:(?:i (?:think|guess|choose|pick)|i'd say|it'?s|it is|the|my|right|correct|answers?"
    r"|options?|choices?|order|steps?|is|are)\b"
    r"|我觉得|我认为|我的|我|应该|正确|答案|答|选择|选项|选|顺序|是|为|[\s:])+"
)
_SIGN_OFF = re.compile(r"(?:[\s.。!?]|吧|啊|呀|选项|项){1,12}$")
_JOINERS = re.compile(
    r"\b(?:and|then|to)\b|然后|最后|[先再和与及对配]|[-\s,;、.:=>→⇒—–+&()\[\]【】]"
)


def folded(text: str) -> str:
    """Text without case, width, invisible characters, wrapping markdown or a full stop."""
    text = unicodedata.normalize("NFKC", plain(text)).casefold().replace("’", "'")
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(visible.split()).strip('`*_|"“”「」 ').rstrip(".。")


def bare(reply: str) -> str:
    """A reply without "the answer is" and the like."""
    return folded(_SIGN_OFF.sub("", _LEAD_IN.sub("", folded(reply))))


def keys(reply: str) -> str:
    """What remains of a reply without separators, in capitals: `1-c, 2-a` gives `1C2A`."""
    return _JOINERS.sub("", bare(reply)).upper()
