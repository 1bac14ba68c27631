"""Whole replies that parse as arithmetic but were probably meant as something else."""

import re

from bot.maths.chains import values_agree
from bot.maths.tree import Node, last_place, symbols_in
from bot.text import Refusal
from bot.text.markup import code

_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_RANGE = re.compile(rf"({_NUMBER})(%?)( *– *|-+| - )({_NUMBER})(%?)")
_TWO_ANSWERS = re.compile(
    rf"-?{_NUMBER}%? +[-+]{_NUMBER}%?|[(\[{{] *-?[0-9]+,[0-9]{{1,2}} *[)\]}}]|\[[^\[\]]*\] *\[[-0-9.]*\]"
)
_SPLIT_DECIMAL = re.compile(
    r"(?i)(?:min|max|mean|sum)\w* *[({](?:[^();]*, +[0-9]+,[0-9]|(?:[^();]*,)?[0-9]+,[0-9]+, "
    r"|[^();]*,0,[0-9]|0,[0-9]+,)|log *\((?!0,)[0-9]+,(?!(?:2|10)\))[0-9]|log *\(1,[0-9]"
)
_EXCLAIMED_FRACTION = re.compile(r"(?!1/)[0-9.]+ */ *[0-9]+!")


def refuse_lookalikes(member: str, reply: str) -> None:
    """Ranges, pairs, `min(1, 0,9)`, `16/25!` and 0x10."""
    if (span := _RANGE.fullmatch(member)) and float(span[1]) < float(span[4]):
        is_dash = span[3] not in ("-", " - ")
        is_vague = re.search("about|around|roughly|约|大概|左右", reply)
        if is_dash or is_vague or (span[5] and span[1] != "1"):
            raise Refusal("maths.hedged", text=code(member))
    if _TWO_ANSWERS.fullmatch(member):
        raise Refusal("maths.several")
    if "," in member and _SPLIT_DECIMAL.search(member):
        raise Refusal("maths.comma_in_list")
    if member.endswith("!"):
        is_sentence = member[:-1].isdigit() and int(member[:-1]) > 2 and re.search("is|是", reply)
        if is_sentence or _EXCLAIMED_FRACTION.fullmatch(member):
            factorial = re.sub("([0-9]+!)", r"(\1)", member)
            raise Refusal("maths.ambiguous", one=code(member[:-1]), other=code(factorial))
    if re.fullmatch("0[xX][0-9]+", member):
        raise Refusal("maths.unknown_name", name=code(member))


def without_gloss(tree: Node, member: str) -> Node:
    """`0.9029 (90.29%)` is one answer said twice, and `0.9 (0.68)` is two: neither is a product."""
    product = tree.args[0] if tree.op == "neg" else tree
    if product.form != "run" or product.args[-1].form != "()" or symbols_in(tree):
        return tree
    *heads, gloss = product.args
    head = heads[0] if len(heads) == 1 else product._replace(args=tuple(heads))
    if head.form == "()" or (last_place(head) is None and last_place(gloss) is None):
        return tree
    answer = tree._replace(args=(head,)) if tree.op == "neg" else head
    is_spaced = re.search(r"\s[(\[][^()]*[)\]]$", member)
    if (is_spaced or head[:3] != gloss[:3]) and values_agree(gloss, answer):
        if head[:3] != gloss[:3]:
            return answer
        raise Refusal("maths.several")
    if last_place(gloss) is not None and (is_spaced or gloss.op == "percent"):
        raise Refusal("maths.several")
    return tree
