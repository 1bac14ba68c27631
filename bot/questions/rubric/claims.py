"""Keep only what a reply claims: not its pleas, doubts, keyword lists or copies of the question."""

import itertools
from collections.abc import Iterator, Sequence

from bot.questions.rubric.grammar import Role
from bot.questions.rubric.reading import STOPS, Unit, clauses
from bot.questions.rubric.tokens import tokenise

_LONGEST_BARE_RUN = 4  # "density ratio constant cancels" is terse; more is a heap of keywords
_COPIED_SHARE = 0.8


def claimed_terms(units: Sequence[Unit], prompts: Sequence[str]) -> list[Unit]:
    """The terms that can earn or void a point."""
    if _is_keyword_list(units):
        return []
    asked = {token.text for prompt in prompts for token in tokenise(prompt)}
    terms: list[Unit] = []
    for _, group in itertools.groupby(units, lambda unit: unit.sentence):
        sentence = list(group)
        if not _is_copied(sentence, asked) and not (terms and _is_heap(sentence)):
            terms += (unit for unit in _asserted(sentence) if unit.concepts)
    return terms


def _asserted(sentence: Sequence[Unit]) -> Iterator[Unit]:
    """A plea spoils the rest of its sentence, and a doubt its clause."""
    for clause in clauses(sentence):
        roles = {role for unit in clause if not unit.concepts for role in unit.roles}
        if Role.PLEA in roles:
            return
        if Role.DOUBT not in roles:
            yield from clause


def _is_copied(sentence: Sequence[Unit], asked: set[str]) -> bool:
    def copied(unit: Unit) -> bool:
        return all(token.text in asked for token in unit.tokens)

    words = [unit for unit in sentence if unit.concepts or unit.is_unknown]
    if len(words) < 3 or not all(copied(unit) for unit in words if unit.concepts):
        return False
    return sum(map(copied, words)) >= _COPIED_SHARE * len(words)


def _items(units: Sequence[Unit]) -> list[list[Unit]]:
    """Split at punctuation, at "and", and at spaces between Chinese words."""
    items: list[list[Unit]] = [[]]
    for unit in units:
        first = unit.tokens[0]
        last = items[-1][-1].tokens[-1] if items[-1] else None
        separator = unit.roles & {*STOPS, Role.LISTING}
        if separator or (last and last.end < first.start and last.is_han and first.is_han):
            items.append([])
        if not separator and (unit.concepts or unit.roles or first.is_word):
            items[-1].append(unit)
    return [item for item in items if item]


def _size(item: Sequence[Unit]) -> int:
    """The words in an item, taking a run of unknown Chinese characters as one."""
    runs = itertools.groupby(item, lambda unit: unit.is_unknown and unit.tokens[0].is_han)
    return sum(1 if unknown else len(list(run)) for unknown, run in runs)


def _is_bare(item: Sequence[Unit]) -> bool:
    """Whether an item has neither grammar nor a formula to hold it together."""
    return not any(map(_is_glue, item))


def _is_glue(unit: Unit) -> bool:
    if Role.PREPOSITION in unit.roles or not (unit.concepts or unit.is_unknown):
        return True
    long_phrase = sum(token.is_word for token in unit.tokens) > 2 and not unit.tokens[0].is_han
    return long_phrase or any(not token.is_word and token.text != "-" for token in unit.tokens)


def _is_heap(units: Sequence[Unit]) -> bool:
    items = _items(units)
    lone = sum(_is_bare(item) and _size(item) == 1 for item in items)
    if lone >= 3 and lone >= 0.6 * len(items):
        return True
    return all(map(_is_bare, items)) and any(map(_is_jumble, items))


def _is_jumble(item: Sequence[Unit]) -> bool:
    terms = [unit.tokens[0].text for unit in item if unit.concepts]
    if item[0].tokens[0].is_han:
        return len(terms) > _LONGEST_BARE_RUN and len(terms) == len(item)
    inflected = any(unit.tokens[0].text.endswith(("s", "ed")) for unit in item if unit.concepts)
    return len(terms) > (_LONGEST_BARE_RUN if inflected else 2) or len(set(terms)) < len(terms)


def _is_keyword_list(units: Sequence[Unit]) -> bool:
    items = _items(units)
    all_lone = len(items) > 1 and all(_is_bare(item) and _size(item) == 1 for item in items)
    return all_lone or _is_heap(units)
