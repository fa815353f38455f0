"""See and understand principal component analysis.

The names in `__all__` are the public interface. Everything else is private and may change.
"""

from pcagui.api import impute, read_table, show
from pcagui.estimator import PCA
from pcagui.version import __version__

__all__ = ["PCA", "__version__", "impute", "read_table", "show"]
