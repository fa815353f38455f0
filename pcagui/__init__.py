"""See and understand principal component analysis.

The names in `__all__` are the public interface. Everything else is private and may change.
"""

from pcagui.api import read_table, show
from pcagui.estimator import PCA

__all__ = ["PCA", "read_table", "show"]
__version__ = "0.1.0"
