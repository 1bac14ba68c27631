"""The names that maths can use: Greek letters, functions, and a question's own symbols."""

import re
from collections.abc import Collection
from functools import lru_cache

from bot.text import Refusal

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", strict=True))
SPELT = {letter: name for name, letter in GREEK.items()}

MANY = 100
# The least and most arguments of the functions in whose brackets a comma separates.
ARITY = {
    "min": (2, MANY), "max": (2, MANY), "mean": (1, MANY), "sum": (1, MANY), "log": (1, 2),
    "round": (1, 2), "binomial": (2, 2), "beta": (2, 2), "pow": (2, 2), "if": (3, 3),
    "gamma": (1, 1),  # Listed so that Gamma(5,2) is not read as Γ(5.2).
}  # fmt: skip
_OWN_NAMES = (
    "ln log10 log2 log1p exp sqrt cbrt abs sin cos tan sinh cosh tanh asin acos atan "
    "lgamma factorial floor ceil"
)
FUNCTIONS = {name: name for name in (*_OWN_NAMES.split(), *ARITY)} | {
    "lg": "log10", "loge": "ln", "arcsin": "asin", "arccos": "acos", "arctan": "atan",
    "gammaln": "lgamma", "loggamma": "lgamma", "ceiling": "ceil", "power": "pow", "fabs": "abs",
    "minimum": "min", "maximum": "max", "fmin": "min", "fmax": "max", "average": "mean",
    "avg": "mean", "fsum": "sum", "binom": "binomial", "comb": "binomial", "choose": "binomial",
    "ncr": "binomial", "combin": "binomial", "C": "binomial", "B": "beta", "Γ": "gamma",
}  # fmt: skip
# Without a bracket after them these are letters, not functions.
_ALSO_LETTERS = {"C", "B", "Γ", "beta", "gamma"}
_DENSITY_LETTERS = {"x", "y", "z", "t"}
_LONGEST_NAME = 40


class UnknownName(Refusal):
    """A name that was not declared. Text that holds one may still be a label."""


def spell(word: str) -> str:
    """`θ` as `theta`."""
    return SPELT.get(word, word)


def _key(name: str) -> str:
    """What `theta_1`, `theta1` and `θ₁` have in common."""
    return re.sub(r"_(?=\d|prime|star)", "", name)


class Vocabulary:
    """What the names in one piece of maths may mean. `symbols=None` admits any letter."""

    def __init__(self, symbols: Collection[str] | None, functions: Collection[str] = ()) -> None:
        self.is_open = symbols is None
        self.declared = sorted(symbols or ())
        self.functions = functions
        self._exact = {_key(name): name for name in self.declared} | {n: n for n in self.declared}
        self._folded = {key.lower(): name for key, name in self._exact.items()}

    def meaning(self, word: str, suffix: str, is_called: bool) -> tuple[str, str] | None:
        """The token type and canonical name of a word with its subscript and primes."""
        name = spell(word) + suffix
        if is_called and name in self.functions:
            return "DECLARED", name
        if symbol := self._exact.get(name) or (suffix and self._exact.get(_key(name))):
            return "SYMBOL", symbol
        typed = word + suffix
        folded = typed if len(typed) == 1 else typed.lower()
        if folded in FUNCTIONS and (is_called or folded not in _ALSO_LETTERS):
            return "CALL" if is_called else "BARE", FUNCTIONS[folded]
        if name == "e" or typed.lower() == "pi" or name == "pi":
            return "CONSTANT", name.lower()
        if self.is_open and (len(word) == 1 or word in GREEK):
            return "SYMBOL", re.sub(r"_(?=\d)", "", name)
        # Phones capitalise for you, but Σ is not σ, nor P(…) a product with p.
        may_fold = word.isascii() and not (is_called and len(word) == 1)
        symbol = self._folded.get(_key(name).lower()) if may_fold else None
        return ("SYMBOL", symbol) if symbol else None

    def declares(self, word: str) -> bool:
        """Whether a word is a declared symbol, or several run together."""
        pieces = self.split(word) if self.declared and word.isalpha() else None
        return pieces is not None and all(kind == "SYMBOL" for kind, _ in pieces)

    def split(
        self, word: str, suffix: str = "", is_called: bool = False
    ) -> list[tuple[str, str]] | None:
        """Read run-together names, such as `ab` or `xlnx`, longest first."""
        if whole := self.meaning(word, suffix, is_called):
            return [whole]
        pieces: list[tuple[str, str]] = []
        while 1 < len(word) <= _LONGEST_NAME:
            heads = ((size, self._piece(word[:size])) for size in range(len(word) - 1, 0, -1))
            size, head = next((found for found in heads if found[1]), (0, None))
            if head is None or head in pieces[-1:]:
                return None
            pieces.append(head)
            word = word[size:]
            if last := self._piece(word, suffix, is_called):
                return None if head[0] == last[0] == "CONSTANT" else [*pieces, last]
        return None

    def _piece(self, word: str, suffix: str = "", called: bool = False) -> tuple[str, str] | None:
        # If any letter could be a piece, a misspelt function would pass as a product.
        if self.is_open and len(word) == 1 and word not in {*_DENSITY_LETTERS, "e"}:
            return None
        return self.meaning(word, suffix, called)


@lru_cache(maxsize=256)
def vocabulary(symbols: tuple[str, ...] | None, functions: tuple[str, ...] = ()) -> Vocabulary:
    return Vocabulary(symbols, functions)
