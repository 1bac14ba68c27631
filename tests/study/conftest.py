import pytest

from tests.study.users import Platform, User
from tests.world import World


@pytest.fixture
async def world(tmp_path):
    async with World(tmp_path / "test.db") as opened:
        yield opened


@pytest.fixture
def platform(world):
    return Platform(world)


@pytest.fixture
def ada(world):
    return User(world, "Ada")


@pytest.fixture
def teacher(world):
    return User(world, "Teacher", is_admin=True)
