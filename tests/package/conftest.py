import re

import pytest


@pytest.fixture(scope="session")
def build(program):
    return program.parent.parent


@pytest.fixture(scope="session")
def cache(build):
    """The settings of the tree that the program was built in."""
    return dict(re.findall(r"^(\w+):\w+=(.*)$", (build / "CMakeCache.txt").read_text(), re.MULTILINE))
