"""The settings of `table`."""

from bayescalc.core.keys import LEVEL, Key, choice
from bayescalc.stats.counts.accuracy import METHODS
from bayescalc.tools.shared_keys import CONDITION, COUNTS, TEST_NAME

METHOD = Key("method", choice(METHODS), "score")
NAMES = (TEST_NAME, CONDITION)
ALL = (*COUNTS.values(), LEVEL, METHOD, *NAMES)
