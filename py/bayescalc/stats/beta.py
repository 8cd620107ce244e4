"""Lower quantiles of the beta distribution, accurate from one patient to a trillion."""

import math

_LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2


def lower_quantile_odds(tail: float, a: float, b: float) -> float:
    """The odds x/(1-x) at which Beta(a, b) has `tail` below it, for a, b >= 1 and tail <= 0.25."""
    # The log tail is concave in the log odds, so Newton's steps close in from below.
    log_odds = math.log(a / b) - 2 * math.sqrt(1 / a + 1 / b)
    for _ in range(100):
        x, y = 1 / (1 + math.exp(-log_odds)), 1 / (1 + math.exp(log_odds))
        slope = _density_over_tail(a, b, x, y)
        step = (_log_density(a, b, x, y) - math.log(slope * tail)) / slope
        log_odds -= step
        if abs(step) < 1e-12:
            return math.exp(log_odds)
    raise ArithmeticError((tail, a, b))


def _log_density(a: float, b: float, x: float, y: float) -> float:
    """log(x^a y^b / B(a, b)), in Loader's (2000) saddle-point form: log-gammas would cancel."""
    total = a + b
    gap = a * y - b * x
    return (
        math.log(a * b / total) / 2
        - _LOG_ROOT_TWO_PI
        + a * math.log1p(-gap / a)
        + b * math.log1p(gap / b)
        + _stirling_error(total)
        - _stirling_error(a)
        - _stirling_error(b)
    )


def _stirling_error(n: float) -> float:
    if n < 50:
        return math.lgamma(n) - (n - 0.5) * math.log(n) + n - _LOG_ROOT_TWO_PI
    return (1 / 12 - (1 / 360 - 1 / (1260 * n * n)) / (n * n)) / n


def _density_over_tail(a: float, b: float, x: float, y: float) -> float:
    """The continued fraction of DiDonato and Morris (ACM TOMS 1992;18:360-73), for x below the mean."""
    gap = a * y - b * x
    fraction = forward = a * (gap + 1) / (a + 1)
    backward = 0.0
    for n in range(1, 10_000):
        shared = n * (b - n) * x / (a + 2 * n - 1)
        numerator = shared * (a + n - 1) * (a + b + n - 1) * x / (a + 2 * n - 1)
        denominator = n + shared + (a + n) * (gap + 1 + n * (1 + y)) / (a + 2 * n + 1)
        backward = 1 / (denominator + numerator * backward)
        forward = denominator + numerator / forward
        fraction *= forward * backward
        if abs(forward * backward - 1) < 1e-13:
            return fraction
    raise ArithmeticError((a, b, x))
