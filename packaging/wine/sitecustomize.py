"""Make the clock tick 64 times a second, as on Windows.

Dask waits for several equal readings of it, which Wine's finer clock never gives.
"""

import time

TICKS = 64

time.time = lambda: time.time_ns() * TICKS // 10**9 / TICKS
