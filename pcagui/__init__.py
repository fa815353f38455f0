"""See and understand principal component analysis.

The names in `__all__` are the public interface. Everything else is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pcagui.version import __version__

__all__ = ["PCA", "__version__", "impute", "read_table", "show"]

if TYPE_CHECKING:
    from pcagui.api import impute, read_table, show
    from pcagui.estimator import PCA
else:
    # Loaded on first use, so that the command can handle Ctrl+C before numpy is imported.
    _HOMES = {"PCA": "estimator", "impute": "api", "read_table": "api", "show": "api"}

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"pcagui.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
