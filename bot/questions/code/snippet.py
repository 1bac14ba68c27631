"""Running any short program, for `/run`."""

from dataclasses import dataclass

from bot.plots.jobs import Simulation, own_chain
from bot.questions.code.pasted import tidy
from bot.questions.code.sandbox import Sandbox, open_sandbox
from bot.questions.code.trials import is_number
from bot.text import Lang, Message, Refusal

MAX_SHOWN = 1200  # characters: with an error and a diagnosis, a card still has room for them
MAX_LINES = 30


@dataclass(frozen=True)
class Ran:
    shown: str  # the beginning of what it printed
    left_out: int  # characters
    problem: Message | None
    simulation: Simulation | None


def run_snippet(pasted: str, seed: int, lang: Lang) -> Ran:
    """Run it, and diagnose the list named `chain` if it leaves one."""
    program, problem, simulation = tidy(pasted), None, None
    try:
        with open_sandbox(seed) as sandbox:
            if (value := sandbox.load(program)) is not None:  # as a notebook shows it
                sandbox.evaluate("print(_value)", _value=value)
            chain = _chain(sandbox)
        if chain is not None:
            simulation = own_chain(chain, lang)
    except Refusal as refusal:
        problem = refusal.message
    printed = sandbox.printed.rstrip()
    shown = "\n".join(printed[:MAX_SHOWN].split("\n")[:MAX_LINES])
    return Ran(shown, len(printed) - len(shown), problem, simulation)


def _chain(sandbox: Sandbox) -> list[float] | None:
    chain = sandbox.evaluate(
        "try:\n    _chain = chain\nexcept NameError:\n    _chain = None\n_chain"
    )
    if not isinstance(chain, list | tuple):
        return None
    if not all(map(is_number, chain)):
        raise Refusal("run.chain_not_numbers")
    return list(chain)
