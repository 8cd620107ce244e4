import pytest

from bayescalc.stats.counts.accuracy import METHODS, accuracy
from bayescalc.stats.counts.table import Counts
from tests.against_r import stored
from tests.reference import close_to

TABLES = stored.expected("table")["tables"]
# For each of our methods: R's names for the intervals that it must give. A measure takes the first that it has.
INTERVALS = {
    "score": ("koopman", "newcombe", "cornfield", "wilson"),
    "exact": ("log", "exact"),
    "simel2007": ("log", "indirect", "wilson"),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("table", TABLES)
def test_every_measure_at_three_levels(table, method):
    for each in TABLES[table]["levels"]:
        result = accuracy(Counts(**TABLES[table]["counts"]), level=each["level"], methods=METHODS[method])
        for name, theirs in each["measures"].items():
            ours, interval = getattr(result, name), next(kind for kind in INTERVALS[method] if kind in theirs)
            assert ours.value == close_to(theirs["value"]), name
            assert ours.interval == close_to(theirs[interval]), (name, each["level"])
