import math
import random

import pytest

from bayescalc.stats.counts import bayes, combination, thresholds
from bayescalc.stats.counts.bayes import Evidence
from bayescalc.stats.counts.combination import Rates
from bayescalc.stats.counts.proportion import Proportion


@pytest.mark.parametrize(
    "design",
    [
        [(0.9, 40, 0.2, 80)],
        [(0.04, 50, 0.4, 100)],
        [(0.65, 40, 0.13, 86), (0.9, 30, 0.05, 60)],
        [(0.96, 100, 0.6, 200), (0.1, 25, 0.9, 50), (0.5, 24, 0.23, 26)],
    ],
)
def test_the_interval_covers_about_95_times_in_100(design):
    """Each result's chance and sample size with the disease, then without. Zero cells are common here."""
    rng = random.Random(1)
    truth = math.prod(diseased / others for diseased, _, others, _ in design)

    def study(chance, size):
        return Proportion(sum(rng.random() < chance for _ in range(size)), size)

    covered = 0
    for _ in range(1500):
        ratio = bayes.combined([Evidence.counted(study(a, m), study(b, n)) for a, m, b, n in design])
        covered += bool(ratio.interval) and ratio.interval[0] <= truth <= ratio.interval[1]
    assert 0.93 <= covered / 1500 <= 0.975


def test_published_limits_pass_through_and_add_on_the_log_scale():
    one = Evidence(4.0, limits=(2.0, 8.0))
    assert bayes.combined([one]).interval == pytest.approx((2, 8))
    spread = 2 ** math.sqrt(2)
    assert bayes.combined([one, one]).interval == pytest.approx((16 / spread, 16 * spread))
    assert bayes.combined([Evidence(0.0, limits=(0.0, 0.2))]).interval == pytest.approx((0, 0.2))
    assert bayes.combined([one, Evidence(3.0)]).interval is None


def test_counts_and_published_limits_combine_like_two_log_normal_errors_in_a_large_study():
    counted = Evidence.counted(Proportion(60_000, 100_000), Proportion(20_000, 100_000))
    half_width = math.hypot(1.959964 * math.sqrt(0.4 / 60_000 + 0.8 / 20_000), math.log(1.02))
    interval = bayes.combined([counted, Evidence(2.0, limits=(2 / 1.02, 2 * 1.02))]).interval
    assert interval == pytest.approx((6 / math.exp(half_width), 6 * math.exp(half_width)), rel=1e-5)


def random_tests(seed):
    rng = random.Random(seed)
    return [(rng.random(), Rates(rng.random(), rng.random()), Rates(rng.random(), rng.random())) for _ in range(200)]


def test_the_ratios_give_back_the_rates():
    for _, test, _ in random_tests(1):
        rates = bayes.rates_from_ratios(test.ratio(positive=True), test.ratio(positive=False))
        assert rates == pytest.approx((test.sensitivity, test.specificity))
    assert bayes.rates_from_ratios(3, 2) is None


def test_every_joint_distribution_falls_within_the_dependence_bounds():
    rng = random.Random(2)
    for _ in range(300):
        weights = [[rng.expovariate(1) for _ in range(4)] for _ in range(2)]
        diseased, others = ([w / sum(group) for w in group] for group in weights)  # ++, +-, -+, --
        first = Rates(diseased[0] + diseased[1], others[2] + others[3])
        second = Rates(diseased[0] + diseased[2], others[1] + others[3])
        agreeing = all(cells[0] * cells[3] >= cells[1] * cells[2] for cells in (diseased, others))
        for index, results in enumerate([(True, True), (True, False), (False, True), (False, False)]):
            low, high = combination.ratio_under_dependence(first, second, results, only_agreeing=agreeing)
            assert low <= diseased[index] / others[index] <= high


def test_testing_has_the_best_expected_value_exactly_between_its_thresholds():
    rng = random.Random(3)
    for chance, test, _ in random_tests(3):
        harm, benefit, test_harm = rng.uniform(1, 5), rng.uniform(1, 20), rng.uniform(0, 0.5)
        gains = [
            chance * diseased * benefit - (1 - chance) * others * harm
            for diseased, others in (test.chances(positive=True), test.chances(positive=False))
        ]
        best_is_to_test = max(gains) - test_harm > max(0, sum(gains))
        span = thresholds.worth_testing(**vars(test), harm=harm, benefit=benefit, test_harm=test_harm)
        assert best_is_to_test == bool(span and span[0] < chance < span[1])


def test_natural_frequencies_add_up_and_lose_no_cell():
    for chance, test, _ in random_tests(4):
        total, cells = combination.natural_frequencies(chance**4, test)
        assert sum(cells.values()) == total
        assert min(cells.values()) >= 1 or total == 10**12
