"""Authors' inline LaTeX as readable Unicode."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from bot.maths.spelling import SUBSCRIPTS, SUPERSCRIPTS, rewrite, rewrites

_FUNCTIONS = "ln log exp min max sin cos tan sinh cosh tanh arctan arcsin arccos lim Pr det"
_FRACTIONS = ("frac", "dfrac", "tfrac", "cfrac")
_WORDS = ("text", "textrm", "mbox", "mathrm", "operatorname", "mathit", "mathbf", "boldsymbol")
_ACCENTS = {
    "hat": "\u0302",
    "widehat": "\u0302",
    "bar": "\u0304",
    "overline": "\u0304",
    "tilde": "\u0303",
}
# Private-use marks, resolved once the neighbours are known.
_SPACE, _APPLY, _OPEN, _CLOSE = "\ue000\ue001\ue002\ue003"
_SYMBOLS = {name: f"{_APPLY}{name}{_APPLY}" for name in _FUNCTIONS.split()} | {
    "cdot": "·", "times": "×", "prime": "′", "le": "≤", "ge": "≥", "ne": "≠", "mid": "∣",
    "to": "→", "{": "{", "}": "}", "%": "%", "!": "", ",": "", "lvert": "|", "rvert": "|",
    "lt": "<", "gt": ">", "dots": "…", "iff": "⇔", "implies": "⇒", "epsilon": "ε",
    **dict.fromkeys([" ", ";", ":", "quad", "qquad", "\\"], _SPACE),
}  # fmt: skip
_LAYOUT = re.compile(
    r"\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])|\$"
)
_SCRIPT = re.compile(r"(?<!\\)([_^])")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ONE_FACTOR = re.compile(
    rf"(?:√?[\d.]+|√?[^\W\d]|{_APPLY}\w+{_APPLY}|[A-Z]+)?#?[′!*\u0300-\u036f]*"
)
_SCRIPTS = re.compile(f"[{''.join([*SUPERSCRIPTS.values(), *SUBSCRIPTS.values()])}]|[_^](?:#|\\w+)")
_SPACING = rewrites(
    (
        rf"(?<=[^\s(\[{{|=≈∝<>≤≥≠+−×·,/^_{_OPEN}{_SPACE}]){_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}",
        r"(\1)",
    ),
    (rf"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}(?=[\w(\[√^{_APPLY}{_OPEN}])", r"(\1)"),
    (rf"(?<=[/{_APPLY}]){_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}", r"(\1)"),
    (f"[{_OPEN}{_CLOSE}]", ""),
    (rf"(?<=[\w)\]′]){_APPLY}(?=[A-Za-z]+{_APPLY})", " " + _APPLY),
    (rf"{_APPLY}([A-Za-z]+){_APPLY}([₀-₉²³]*+)(?=[\w√{_APPLY}])", r"\1\2 "),
    (_APPLY, ""),
    ("([=≈∝<>≤≥≠∼→⇒⇔∈∣≡≪≫])", r" \1 "),
    (r",(?!\d{3}(?![\d.]))", ", "),
    (f"[ {_SPACE}]+", " "),
)


@cache
def _context() -> Any:
    context = latexwalker.get_default_latex_context_db()
    arguments = dict.fromkeys([*_FRACTIONS, "binom"], "{{")
    arguments |= dict.fromkeys([*_WORDS, *_ACCENTS, "raised", "lowered"], "{")
    specs = [macrospec.MacroSpec(name, spec) for name, spec in arguments.items()]
    context.add_context_category("inline", macros=specs, prepend=True)
    return context


@cache
def _converter() -> Any:
    return latex2text.LatexNodes2Text()


def _outline(text: str) -> str:
    """Text with each bracketed part as `#`."""
    while (shorter := _BRACKETS.sub("#", text)) != text:
        text = shorter
    return text


def _factor(text: str) -> str:
    return text if _ONE_FACTOR.fullmatch(_SCRIPTS.sub("", _outline(text))) else f"({text})"


def _script(text: str, letters: dict[str, str], mark: str) -> str:
    if mark == "^" and set(text) <= set("′*∗"):
        return text
    if all(letter in letters for letter in text) and not re.search("[a-z]{3}", text):
        return "".join(letters[letter] for letter in text)
    return f"{mark}{text}" if mark == "_" and text.isalnum() else f"{mark}({text})"


def _fraction(top: str, bottom: str) -> str:
    is_sum = re.search(f"[+−±/{_APPLY}]", re.sub(rf"{_APPLY}\w+{_APPLY}#", "", _outline(top)))
    return f"{_OPEN}{f'({top})' if is_sum else top}/{_factor(bottom)}{_CLOSE}"


def _macro(item: Any) -> str:
    name = item.macroname
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    nodes = item.nodeargd.argnlist if item.nodeargd else []
    if name in _WORDS:
        words = _converter().nodelist_to_text(nodes).replace(" ", _SPACE)
        return f"{_APPLY}{words}{_APPLY}" if name == "operatorname" else str(words)
    match name, [re.sub(f"^{_OPEN}([^{_OPEN}]*){_CLOSE}$", r"\1", _text([n])) for n in nodes]:
        case _, [top, bottom] if name in _FRACTIONS:
            return _fraction(top, bottom)
        case "binom", [total, chosen]:
            return f"C({total},{_SPACE}{chosen})"
        case "sqrt", [degree, inner]:
            return f"{degree and _script(degree, SUPERSCRIPTS, '^')}√{_factor(inner)}"
        case "raised", [inner]:
            return _script(inner, SUPERSCRIPTS, "^")
        case "lowered", [inner]:
            return _script(inner, SUBSCRIPTS, "_")
        case _, [inner] if name in _ACCENTS:
            return str(inner + _ACCENTS[name])
    return str(_converter().nodelist_to_text([item])) or name


def _text(nodes: Sequence[Any]) -> str:
    parts = []
    for item in filter(None, nodes):
        if isinstance(item, latexwalker.LatexMacroNode):
            parts.append(_macro(item))
        elif isinstance(item, latexwalker.LatexGroupNode | latexwalker.LatexEnvironmentNode):
            parts.append(_text(item.nodelist))
        else:
            typed = item.latex_verbatim().replace("-", "−").replace("'", "′").replace("&", "")
            parts.append("".join(typed.replace("~", _SPACE).split()))
    return "".join(parts)


@lru_cache(maxsize=4096)
def latex_to_unicode(latex: str) -> str:
    """Inline maths as text: `\\theta^{18}(1-\\theta)^{10}` gives θ¹⁸(1−θ)¹⁰."""
    source = _SCRIPT.sub(
        lambda m: r"\raised " if m[1] == "^" else r"\lowered ", _LAYOUT.sub("", latex)
    )
    source = re.sub(r"(?<!\\)%", r"\\%", source)
    nodes = latexwalker.LatexWalker(source, _context()).get_latex_nodes()[0]
    return rewrite(_text(nodes), _SPACING).strip()
