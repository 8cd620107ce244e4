"""Array types. NumPy's default integer has 32 bits in the browser, so products of counts are kept in floats."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
