import random

import pytest

from bayescalc.ui.figures.nomogram import Scale


def test_a_straight_line_through_the_axes_is_bayes_rule():
    rng = random.Random(1)
    for _ in range(100):
        scale = Scale(-rng.randint(2, 6), rng.randint(2, 6))
        pre_test, ratio = rng.random(), 10 ** rng.uniform(-3, 3)
        post_test = pre_test * ratio / (pre_test * ratio + 1 - pre_test)
        assert (scale.pre_test(pre_test) + scale.post_test(post_test)) / 2 == pytest.approx(scale.ratio(ratio))
