"""Commands typed as one line of text, as on Slack and in the terminal."""

import re

from bot.study.commands import Command, Option
from bot.study.table import COMMANDS

FREE_TEXT = 1000  # an option that takes more than this holds a reply or code, and is left alone

# An apostrophe opens a quote only at the start of a value, so the prime in θ' survives.
_QUOTED = re.compile(
    r"""(?<![^\s=:：])(?:"[^"]*"|[“„][^“”]*[”“]|['‘][^'‘’]*['’]|「[^」]*」)(?![^\s,，])"""
)
_WORD = re.compile(r"(?<![^\s,，])(?:--|[—–])?([A-Za-z][\w-]*)(\s*[=:：＝]\s*|\s+|$)", re.ASCII)


def _squashed(name: str) -> str:
    return re.sub("[-_]", "", name).lower()


def _value(text: str) -> str:
    text = text.strip().rstrip(",，")
    return text[1:-1] if _QUOTED.fullmatch(text) else text


def _loose_options(command: Command, text: str) -> dict[str, str]:
    """Text that names no option: words from the options' choices, or else the first option."""
    owners = {choice: o.name for o in reversed(command.options) for choice in o.choices}
    words = text.lower().split()
    if all(word in owners for word in words):
        return {owners[word]: word for word in words}
    return {command.options[0].name if command.options else text: _value(text)}


def _options(command: Command, text: str) -> dict[str, str]:
    known: dict[str, Option] = {_squashed(option.name): option for option in command.options}
    unquoted = _QUOTED.sub(lambda quoted: "\0" * len(quoted[0]), text)
    starts = [
        word
        for word in _WORD.finditer(unquoted)
        # A misspelt `stpe=1` is passed on to be refused, but `f = x^2` is a density.
        if _squashed(word[1]) in known or ("=" in word[2] and len(word[1]) > 2)
    ]
    ends = [word.start() for word in starts] + [len(text)]
    options = _loose_options(command, text[: ends[0]].strip())
    for word, end in zip(starts, ends[1:], strict=True):
        option, value = known.get(_squashed(word[1])), _value(text[word.end() : end])
        is_flag = option is not None and option.type == "boolean" and not value
        options[option.name if option else word[1]] = "on" if is_flag else value
    return options


def parse_command(line: str) -> tuple[str, dict[str, str]]:
    """`simulate step=0.05`, `step:0.05` or `step 0.05` as a name and options, for `Study`."""
    name, text = [*line.strip().split(maxsplit=1), "", ""][:2]
    name = name.lower().lstrip("/") or "help"
    command = COMMANDS.get(name)
    if command is None or not text:
        return name, {}
    if command.options and (first := command.options[0]).max_length > FREE_TEXT:
        return name, {first.name: re.sub(rf"^{first.name}\s*[=:]\s*", "", text)}
    return name, _options(command, text)
