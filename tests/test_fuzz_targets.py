import random

import pytest
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_random_bytes(name):
    generator = random.Random(name)
    for _ in range(100):
        TARGETS[name](generator.randbytes(generator.randrange(80)))
