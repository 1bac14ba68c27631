"""From a chat message to the maths in it. Only what is known to be harmless is dropped."""

import re

from bot.maths.spelling import respell, rewrite, rewrites
from bot.maths.words import simplified, words_to_symbols
from bot.text import Refusal
from bot.text.markup import code

_HAN = "\u4e00-\u9fff"
_MARKDOWN = rewrites(
    (r"```(?:[a-z]+ *\n|(?:latex|tex|python|math|text) )?", " "),
    (r"^\s*(?:>>>|#{1,3}|-#) ", ""),
    (r"\|\|([^|]+)\|\|", r" \1 "),
    ('[`$"]', " "),
    # Emphasis closes where no operand follows, so the stars of 2**3*4 are left alone.
    (
        r"(?<![A-Za-z0-9)\]}!%*_])(\*{1,3}|_{1,3})(?=[^\s*_])(.+?)"
        rf"(?:(?<=[^\s*_])\1(?=[\s_*]*(?:$|[=≈:,!?{_HAN}]|\.(?![0-9]))| +[A-Za-z]+\b(?!\())|(?<=[:=])\1)",
        r" \2 ",
    ),
)
_PRECISION = re.compile(
    r"(?i)[(,]? *(?<![0-9.])(?:(?:(?:rounded|correct) )?to )?(?:[0-9]|two|three|four|five|six) ?"
    r"(?:d\.?p\b\.?|s\.?f\b\.?|decimals?(?: places?)?|sig(?:nificant|\.)? ?(?:fig(?:ure)?s?|digits))"
    r" *\)?|[(,]? *(?:四舍五入)?(?:保留|精确到|取)(?:小数点后)?[0-9一二两三四五六]位(?:小数|有效数字)? *\)?"
    r"|\( *(?:approx(?:\.|imately)?|rounded|roughly|i think|约|大约|近似值?|四舍五入) *\)|四舍五入后?"
)
_HEDGE = re.compile(
    r"(?i)(?<![a-z\\_])(?:or|nor|either|between|not|no|never|isn'?t|but|unless|except|versus|vs)"
    r"(?![a-z_])|[或不非没±]|还是|之间|也可能|\+/?-(?= )|\+/-|~~|[0-9%] *(?:~|to\b|到|至|\.\.+) *-?[0-9]"
)
_BOUND = re.compile(
    r"(?i)[<>]|(?<![0-9)])!=|[0-9] != |\b(?:than|least|most|below|above|under)\b|[大小高低]于|至[少多]|以[上下内]"
)
_NO_ANSWER = re.compile(
    r"(?i)不知道|不会|不懂|不清楚|\b(?:idk|dunno|don'?t know|no idea|not sure$)"
)
_TRANSITION = re.compile(
    r"^[^0-9=]*?(?:from|从) *[0-9.]+ *(?:to|到) *[0-9.]+(?=[^=]*(?:[=≈]|is\b|是|为))"
)
_EQUALS = re.compile(
    r"(?i)(?:(?<!lambda)(?:(?<!\d):|:(?! *[\d.]))|~=|=~|[=≈∝]|约?等于|约?[是为]|即|(?<![a-z\\_])(?:is|equals?(?: to)?|"
    r"(?:would|should|must|will) be|(?:comes?|works?) (?:out )?(?:to|as|at)|gives)(?![a-z_]))+"
)
NOUNS = (
    "answer|ans|result|value|solution|ratio|probability|prob|acceptance|accept|rate|posterior|"
    "prior|likelihood|density|estimate|sample|chain|difference|diff|mean|average|avg|step|size|"
    "proposal|target|formula|expression|unnormali[sz]ed|final|guess"
)
_FILLERS = (
    "about|approx(?:imately)?|around|roughly|nearly|circa|ca|exactly|just|maybe|perhaps|probably|"
    "so|then|thus|hence|therefore|well|ok(?:ay)?|hm+|u[mh]+|i think|i guess|i believe|i reckon"
)
_LEAD_IN = re.compile(
    rf"(?i)(?:[\s,~∴]|(?:(?:the )?(?:natural )?(?:log|ln)[ _-](?:of )?(?:the )?(?:{NOUNS})"
    rf"|(?:{NOUNS})(?![(\[]| \(.*,)|{_FILLERS}|(?:it|that|answer)'?s|i(?:'d| would)? say|"
    r"(?:i|we)(?:'ve)? (?:get|got|have|found|make it|calculated?|computed?)|the|my|our|it|that|"
    r"this|of|which|got|should be)(?![a-z_'])(?:\.(?![0-9])|\.{3})?"
    r"|我们?|觉得|认为|感觉|猜|想|算出来?|算得|算的|计算|得到|得出|[可解求]?得|答案?|结果|最终|最后|所以|因此|那么?|故|"
    r"应该|应当|大概|大约|大致|约|可能|也许|好像|估计|差不多|近似|就|的|这个?|对数|比值?|比率|比例|接受|概率|机率|率|"
    r"后验|先验|似然|密度|样本|平均[值数]?|均值|链|差值|步长|数?值|嗯+|解)*"
)
_TRAILERS = (
    rf"(?<![a-z_\\])(?:{_FILLERS}|right|or so|ish|please|thanks)|左右|[吧啊呀呢哦啦了吗嘛]|对吧|对吗|"
    "对不对|是吧|是吗|差不多|谢谢"
)
# Written with a look-behind so that it is tried once for each run of punctuation, not each mark.
_TRAILER = re.compile(rf"(?i)(?:{_TRAILERS}|-ish|:-?\)|[\s.,;?~👍🙂😊😀😄😅🤔🎉✅✔🙏])$")
_EXCLAIMED = re.compile(r"(?:[.,][0-9]+(?<!\.5)|[%?\s]|[吧啊呀啦了])(!+)$")
_NOTATION = rewrites(
    (r"(?<![\w.])(?:math|np|numpy|sympy|sp|scipy\.special|special|scipy|torch|Math|statistics)\.(?=[A-Za-z])", " "),
    (r"\( *\[([^\[\]]*,[^\[\]]*)\] *\)", r"(\1)"),
    (r"C_\{?([0-9]+)\}?\^\{?([0-9]+)(?(1)\}?)", r"C(\1, \2)"),
    (r"C\^\{?([0-9]+)\}?_\{?([0-9]+)\}?", r"C(\2, \1)"),
    (r"(?:^ *(?:\{\})?\^\{([0-9]+)\}|(?<![\w.^])([0-9]+)) ?C(?:_\{([0-9]+)\}|([0-9]+))", r"C(\1\2, \3\4)"),
)  # fmt: skip
_BOXED = re.compile(r"\\(?:boxed|fbox) *\{")
_LINE_BREAK = re.compile(r"(?<=[^\s=≈:*/+(,-])[ \u2009]*\n\s*(?=[^\s=≈*/)])")


def _unbox(text: str) -> str:
    """Drop `\\boxed{…}`, which may hold a whole chain."""
    boxes = list(_BOXED.finditer(text))
    if len(boxes) > 1:
        raise Refusal("maths.several")
    depth = 1
    for at in range(boxes[0].end(), len(text)) if boxes else ():
        depth += (text[at] == "{") - (text[at] == "}")
        if depth == 0:
            before, inside, after = (
                text[: boxes[0].start()],
                text[boxes[0].end() : at],
                text[at + 1 :],
            )
            is_part = re.search(r"[-+*/^0-9)}] *$", before) or re.match(r" *[-+*/^(\\]", after)
            return f"{before}{{{inside}}}{after}" if is_part else f"{before} {inside} {after}"
    return text


def _drop_trailers(text: str) -> str:
    while True:
        tail = max(len(text) - 16, 0)
        if found := _TRAILER.search(text, tail):
            text = text[: found.start()]
        elif found := _EXCLAIMED.search(text, tail):
            text = text[: found.start(1)]
        else:
            return text


def _refuse_hedges(text: str) -> None:
    if _NO_ANSWER.search(text):
        raise Refusal("maths.empty")
    if _BOUND.search(text):
        raise Refusal("maths.comparison")
    if hedge := _HEDGE.search(text.replace("差不多", "")):
        raise Refusal("maths.hedged", text=code(hedge[0].strip()))


def members(reply: str) -> list[str]:
    """The parts of a reply between its equals signs, without markup, lead-ins or sign-offs."""
    text = simplified(respell(reply))
    if re.search('[`$"*_|#>]', text):
        text = rewrite(rewrite(text, _MARKDOWN), _MARKDOWN[-1:])
    text = _drop_trailers(_PRECISION.sub(" ", _unbox(text) if "\\" in text else text)).strip()
    text = _TRANSITION.sub("", text)
    _refuse_hedges(text)
    parts = []
    for part in _EQUALS.split(rewrite(text, _NOTATION)):
        lead_in = _LEAD_IN.match(part)
        maths = _drop_trailers(part[lead_in.end() if lead_in else 0 :])
        if "\n" in maths and _LINE_BREAK.search(maths):
            raise Refusal("maths.several")
        parts.append(words_to_symbols(maths).strip())
    if not parts[-1]:
        raise Refusal("maths.empty")
    return [part for part in parts if part]
