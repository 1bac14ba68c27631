from tests.scenarios.stories import Stories


class TestSlack(Stories):
    pass
