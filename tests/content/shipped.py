"""The shipped course, loaded once, and its variants."""

from functools import cache

from bot.course.course import load_course
from bot.questions.variants import Draw

COURSE = load_course()
LAB_QUESTIONS = {name: q for lesson in COURSE.lessons.values() for name, q in lesson.lab.items()}


@cache
def variants(name):
    """Fewer of the kinds that simulate, which take longer to make."""
    question = LAB_QUESTIONS[name]
    return [question.instantiate(number) for number in range(12 if question.in_worker else 60)]


def drawn(name, variant):
    """Only what was picked at random: nothing that the lesson or the engine worked out."""
    parameters = LAB_QUESTIONS[name].parameters
    return {n: variant.values[n] for n, source in parameters.items() if isinstance(source, Draw)}


def credit(name, variant, reply):
    return LAB_QUESTIONS[name].judge(variant, str(reply), "en").credit
