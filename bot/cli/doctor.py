"""`mhquiz doctor`."""

import typer

from bot.cli.console import LangOption, system_language
from bot.text import Refusal
from bot.text.markup import plain


def doctor(lang: LangOption = None) -> None:
    from bot.cli.checkups import CHECKUPS
    from bot.cli.settings import load_settings

    language, settings, is_healthy = lang or system_language(), load_settings(), True
    for checkup in CHECKUPS:
        try:
            mark, message = "✓", checkup(settings)
        except Refusal as refusal:
            mark, message, is_healthy = "✗", refusal.message, False
        print(mark, plain(message.text(language)), flush=True)
    if not is_healthy:
        raise typer.Exit(1)
