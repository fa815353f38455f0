"""Draw a Chart on screen, with pyqtgraph."""

import PySide6  # noqa: F401  (pyqtgraph takes whichever Qt binding is already imported)
