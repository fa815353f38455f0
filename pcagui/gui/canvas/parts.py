"""The parts of a chart that can be pointed at, to change them."""

from enum import StrEnum


class Part(StrEnum):
    TITLE = "title"
    CAPTION = "caption"
    X_AXIS = "x"
    Y_AXIS = "y"
    LEGEND = "legend"
    POINTS = "points"
    COLOURS = "colours"
    NAMES = "names"
