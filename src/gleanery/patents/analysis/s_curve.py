"""The logistic curve of a technology's life cycle, fitted to its cumulative families."""

from __future__ import annotations

from collections.abc import Mapping
from math import exp
from typing import NamedTuple

import numpy as np

LEAST_YEARS = 6
"""With filings. Three parameters fit fewer points whatever their shape."""
YEARS_PAST_MIDPOINT = 2
"""Until growth has been seen to slow, the data fit any saturation about equally well."""

_SLOWEST, _FASTEST = 0.02, 4.0  # Growth rates a year, from two centuries to one year for 10–90%.
_LEAST_YEARLY_R2 = 0.5
_YEARS_AHEAD = 60
_GRID, _ZOOMS, _ZOOM = 41, 24, 0.6
_LARGEST_EXPONENT = 300


class Logistic(NamedTuple):
    saturation: float
    midpoint: float
    rate: float
    r_squared: float

    def at(self, year: float) -> float:
        return self.saturation / (
            1 + exp(min(self.rate * (self.midpoint - year), _LARGEST_EXPONENT))
        )

    def explains(self, totals: Mapping[int, float]) -> bool:
        """Any rising totals have a high R², so judge by the filings of each year."""
        actual = np.diff(list(totals.values()))
        errors = actual - np.diff([self.at(year) for year in totals])
        return bool(errors @ errors < (1 - _LEAST_YEARLY_R2) * actual.var() * len(actual))


def fit(totals: Mapping[int, float]) -> Logistic | None:
    """Least squares: the saturation is solved for, and the other two found on a shrinking grid."""
    if len(set(totals.values())) < LEAST_YEARS:
        return None
    years, counts = np.array(list(totals), float), np.array(list(totals.values()), float)
    low = np.array([years.min(), np.log(_SLOWEST)])
    high = np.array([years.max() + _YEARS_AHEAD, np.log(_FASTEST)])
    best, reach = (low + high) / 2, (high - low) / 2
    for _ in range(_ZOOMS):
        axes = np.linspace(np.maximum(best - reach, low), np.minimum(best + reach, high), _GRID)
        midpoints, log_rates = (axis.ravel() for axis in np.meshgrid(*axes.T))
        exponents = np.exp(log_rates)[:, None] * (midpoints[:, None] - years)
        shapes = 1 / (1 + np.exp(np.minimum(exponents, _LARGEST_EXPONENT)))
        saturations = shapes @ counts / (shapes**2).sum(1)
        errors = ((saturations[:, None] * shapes - counts) ** 2).sum(1)
        at = errors.argmin()
        best, reach = np.array([midpoints[at], log_rates[at]]), reach * _ZOOM
    r_squared = 1 - errors[at] / ((counts - counts.mean()) ** 2).sum()
    return Logistic(float(saturations[at]), float(best[0]), exp(best[1]), float(r_squared))
