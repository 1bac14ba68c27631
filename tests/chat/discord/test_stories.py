from tests.scenarios.stories import Stories


class TestDiscord(Stories):
    pass
