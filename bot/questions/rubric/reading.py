"""Read a reply into terms: the rubric's concepts, each with its clause, polarity and subject."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.questions.rubric.formulas import find_shapes
from bot.questions.rubric.grammar import Role, find_grammar
from bot.questions.rubric.lexicon import Hit, Lexicon
from bot.questions.rubric.tokens import Token, tokenise

_STOPS = frozenset({Role.SENTENCE_END, Role.PAUSE})
_CLAUSE_STARTS = _STOPS | {Role.CONJUNCTION, Role.CONCESSION}
_TERMS_ON_TOPIC = 2


@dataclass(slots=True)
class Unit:
    """A term (it has `concepts`), a word of grammar (it has `roles`), both, or an unknown word."""

    tokens: Sequence[Token]
    concepts: frozenset[str]
    roles: frozenset[str]
    sentence: int = 0
    clause: int = 0
    position: int = 0  # counts only the words that carry meaning
    denied: bool = False
    conceded: bool = False
    subject: frozenset[str] = frozenset()

    @property
    def is_unknown(self) -> bool:
        return not self.concepts and self.roles <= {Role.ORDINARY} and self.tokens[0].is_word


def read_units(text: str, lexicon: Lexicon) -> list[Unit]:
    """The units of a text in order, numbered by sentence, clause and position."""
    units = list(_units(tokenise(text), lexicon))
    sentence = clause = position = 0
    for unit in units:
        clause += bool(unit.roles & _CLAUSE_STARTS)
        position += bool(unit.concepts or unit.is_unknown)
        unit.sentence, unit.clause, unit.position = sentence, clause, position
        sentence += Role.SENTENCE_END in unit.roles
    return units


def clauses(units: Sequence[Unit]) -> list[list[Unit]]:
    """The units by clause. A clause starts with the mark or conjunction that opens it."""
    return [list(clause) for _, clause in itertools.groupby(units, lambda unit: unit.clause)]


def _units(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[Unit]:
    grammar = {place: hit for hit in find_grammar(tokens) for place in range(hit.start, hit.stop)}
    # 约不掉 is 约掉 with a negation inside it.
    infixes = {place for place, hit in grammar.items() if _is_infix(place, hit, tokens)}
    kept = [place for place in range(len(tokens)) if place not in infixes]
    well_spelt = {i for i, place in enumerate(kept) if place in grammar}
    terms = {
        kept[hit.start]: Hit(kept[hit.start], kept[hit.stop - 1] + 1, hit.names)
        for hit in lexicon.find([tokens[place] for place in kept], well_spelt)
    }
    shapes = sorted(find_shapes(tokens), key=lambda shape: -shape.start)
    place = 0
    while place < len(tokens):
        while shapes and shapes[-1].start <= place:
            shape = shapes.pop()
            yield Unit(tokens[shape.start : shape.stop], shape.names, frozenset())
        word = grammar.get(place)
        if (term := terms.get(place)) and not _is_inside_ordinary(term, word):
            # A longer term swallows the grammar in it: the "no" of "no effect" negates nothing.
            roles = word.names if word and word[:2] == term[:2] else frozenset()
            failed = not infixes.isdisjoint(range(term.start, term.stop + 1))
            yield Unit(tokens[term.start : term.stop], term.names, roles, denied=failed)
            place = term.stop
        else:
            roles = frozenset() if word is None else word.names
            if word and word.start != place and Role.ORDINARY not in roles:
                roles = frozenset({Role.FILLER})
            yield Unit(tokens[place : place + 1], frozenset(), roles)
            place += 1


def _is_inside_ordinary(term: Hit, word: Hit | None) -> bool:
    """Whether a term is only a piece of a longer word, as 比 is of 好比."""
    if word is None or Role.ORDINARY not in word.names:
        return False
    return term.stop - term.start < word.stop - word.start


def _is_infix(place: int, word: Hit, tokens: Sequence[Token]) -> bool:
    return Role.FAILURE in word.names and place == word.start and tokens[place].is_han


def mark_negation(units: Sequence[Unit], subjects: Sequence[str]) -> None:
    """Mark what each clause denies or merely concedes."""
    every = clauses(units)
    for index, clause in enumerate(every):
        asked = index + 1 < len(every) and every[index + 1][0].tokens[0].text == "?"
        words = [unit for unit in clause if not unit.roles & _STOPS]
        rhetorical = any(Role.RHETORICAL in unit.roles for unit in clause) or (
            asked and bool(words) and Role.NEGATION in words[0].roles
        )
        if not rhetorical:
            _deny(clause, subjects)
            _refute(every[max(0, index - 2) : index + 1])
        for unit in clause:
            unit.conceded = Role.CONCESSION in clause[0].roles


def _deny(clause: Sequence[Unit], subjects: Sequence[str]) -> None:
    # In "Z has nothing to do with the ratio" it is the subject that is dismissed, not the ratio.
    has_subject = any(not unit.concepts.isdisjoint(subjects[:1]) for unit in clause)
    denying, negated_at = False, 0
    scope: list[Unit] = []
    for unit in clause:
        if Role.DISMISSAL in unit.roles:
            for earlier in [] if has_subject else scope:
                earlier.denied = True
            denying = not has_subject
            continue
        unit.denied ^= denying
        scope.append(unit)
        if Role.NEGATION in unit.roles:
            # "Not impossible" is a double negation, but "neither this nor that" is two single ones.
            denying = not denying or unit.position > negated_at
            negated_at = unit.position
        elif Role.NEGATION_END in unit.roles and _ends_negation(unit, scope):
            denying, scope = False, []


def _refute(recent: Sequence[Sequence[Unit]]) -> None:
    """If the last clause says "is wrong", deny the nearest terms before those words."""
    *earlier, clause = recent
    said = list(itertools.takewhile(lambda unit: Role.REFUTATION not in unit.roles, clause))
    if len(said) == len(clause):
        return
    for candidate in (said, *reversed(earlier)):
        if terms := [unit for unit in candidate if unit.concepts]:
            for term in terms:
                term.denied = True
            return
        if any(unit.is_unknown for unit in candidate):
            return


def _ends_negation(unit: Unit, scope: Sequence[Unit]) -> bool:
    """A linking word ends a negation only after something was negated: "not just cancel"."""
    if unit.roles.isdisjoint({Role.FILLER, Role.PREPOSITION, Role.LISTING}):
        return True
    return any(earlier.denied and (earlier.concepts or earlier.is_unknown) for earlier in scope)


def mark_subjects(units: Sequence[Unit], subjects: Sequence[str]) -> None:
    """Decide what each term is said of. "It", or no subject at all, means the last one named."""
    current: frozenset[str] = frozenset()
    seen: set[frozenset[str]] = set()
    for clause in clauses(units):
        named_at: int | None = None
        # Until one is named, the main subject is assumed, but not in "my flight was cancelled".
        assumed = frozenset(subjects[:1])
        settled = False
        for index, unit in enumerate(clause):
            if named := _named(clause, index, subjects):
                # In "the step is a constant", the second noun only describes the first.
                current = current if named_at == unit.position - 1 else named
                named_at = unit.position
            unit.subject = current or assumed
            if unit.concepts and named_at is None:
                unit.subject = _object(clause[index + 1 :], subjects) or unit.subject
            if Role.PRONOUN in unit.roles:
                assumed, settled = frozenset(subjects[:1]), True
            elif unit.concepts:
                seen.add(unit.concepts)
            elif unit.is_unknown and not settled and len(seen) < _TERMS_ON_TOPIC:
                assumed = frozenset()


def _named(clause: Sequence[Unit], index: int, subjects: Sequence[str]) -> frozenset[str]:
    """The subjects that a unit names. After a preposition only the main one takes over."""
    named = clause[index].concepts.intersection(subjects)
    if named and subjects[0] not in named:
        before = (unit for unit in reversed(clause[:index]) if unit.roles != {Role.FILLER})
        if any(Role.PREPOSITION in unit.roles for unit in itertools.islice(before, 1)):
            return frozenset()
    return named


def _object(rest: Sequence[Unit], subjects: Sequence[str]) -> frozenset[str]:
    """The subject named straight after a word, as in "cancels the constant"."""
    following = next(
        (unit for unit in rest if unit.concepts or Role.PREPOSITION in unit.roles), None
    )
    return following.concepts.intersection(subjects) if following else frozenset()
