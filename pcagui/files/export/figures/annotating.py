"""The texts within a frame: fixed ones, and labels with their leaders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcagui.charts.marks.chart import FixedText, Labels, Threshold
from pcagui.charts.marks.label_layout import Placed, lay_out
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats
from pcagui.core.geometry import within
from pcagui.files.export.figures.lettering import Block, Box, Type, Writing
from pcagui.files.export.figures.panel import Panel, Stroke
from pcagui.files.export.figures.pen import Pen
from pcagui.files.export.figures.sheet import Sheet

LABEL_SCALE = 0.9
LEADER_WIDTH = 0.35
TRIES = 25
CROWDED = 0.25
"""The share of a frame that the names of its arrows can take, and still be told apart."""
AWKWARD_COST, TANGLED_COST = 20, 40
"""Of an arrow's name: past one, narrower lines are tried, and past the other, a note warns."""
WRAPS = 0.4, 0.25
"""The shares of a frame's width that a name is wrapped to: the usual, and the narrower."""
# In ems.
NARROWEST_WRAP, WIDEST_WRAP, PADDING = 6.5, 16, 0.35


@dataclass(frozen=True)
class Shortfall:
    """What a panel had too little room for."""

    unnamed_arrows: int
    unnamed_rows: int
    is_crowded: bool


def annotate(sheet: Sheet, panel: Panel, pen: Pen, legend: Box | None) -> Shortfall:
    barred = [legend] if legend else []
    for writing, ink in [*_fixed_texts(panel), *_threshold_texts(panel)]:
        sheet.write(writing, pen.text_colour(ink))
        barred.append(_box(writing))
    type = panel.type.scaled(LABEL_SCALE)
    usual, narrower = WRAPS
    placed = place_labels(panel, type, pen.pixel, barred, usual)
    if max(_costs_of_arrows(placed), default=0) > AWKWARD_COST:
        other = place_labels(panel, type, pen.pixel, barred, narrower)
        before, after = _costs_of_arrows(placed), _costs_of_arrows(other)
        if len(after) >= len(before) and sum(after) < sum(before) - AWKWARD_COST / 2:
            placed = other
    # Each in the colour of its text, so that an arrow's is not taken for a point's.
    for ink in dict.fromkeys(each.labels.ink for each in placed):
        own = (each for each in placed if each.labels.ink == ink)
        leaders = [_leader(each, each.leader, pen.pixel) for each in own if each.leader is not None]
        sheet.rule(leaders, LEADER_WIDTH, pen.text_colour(ink))
    for each in placed:
        block = Block(
            each.text.split("\n"), each.labels.scale * type.size, 0, italic=each.labels.italic
        )
        x, y = pen.pixel * each.centre
        colour = pen.text_colour(each.labels.ink)
        sheet.write(Writing(block, x, y, 0.5, 0.5), colour, halo=each.over_ink)
    return _shortfall(panel, placed, pen.pixel)


def _costs_of_arrows(placed: list[Placed]) -> list[float]:
    return [each.cost for each in placed if each.labels.away_from]


def _shortfall(panel: Panel, placed: list[Placed], pixel: float) -> Shortfall:
    arrows = rows = 0
    for mark in panel.chart.marks:
        if isinstance(mark, Labels):
            seen = len(within(mark.x, mark.y, panel.ranges))
            arrows += seen if mark.away_from else 0
            rows += seen if mark.rows else 0
    of_arrows = [each for each in placed if each.labels.away_from]
    area = pixel**2 * sum(float(each.size.prod()) for each in of_arrows)
    return Shortfall(
        max(0, arrows - len(of_arrows)),
        max(0, rows - sum(bool(each.labels.rows) for each in placed)),
        area > CROWDED * panel.frame.width * panel.frame.height
        or any(each.cost > TANGLED_COST for each in of_arrows),
    )


def place_labels(
    panel: Panel, type: Type, pixel: float, barred: Sequence[Box], wrap_share: float
) -> list[Placed]:
    """In pixels of `pixel` points."""
    marks = [
        replace(mark, scale=type.scaled(mark.scale).size / type.size)
        if isinstance(mark, Labels)
        else mark
        for mark in panel.chart.marks
    ]
    width = float(
        np.clip(wrap_share * panel.frame.width, NARROWEST_WRAP * type.size, WIDEST_WRAP * type.size)
    )

    def wrap(text: str) -> str:
        room = max(width, min(type.widest_word(text), 0.8 * panel.frame.width))
        return "\n".join(type.block(text, room).lines)

    def corners(box: Box) -> Floats:
        return np.array([[box.left, box.bottom], [box.right, box.top]], np.float64) / pixel

    return lay_out(
        replace(panel.chart, marks=marks),
        lambda x, y: _on_page(panel, x, y) / pixel,
        lambda line: ((type.width(line) + PADDING * type.size) / pixel, type.line / pixel),
        corners(panel.frame),
        words=lambda texts: list(map(wrap, texts)),
        barred=list(map(corners, barred)),
        room=corners(panel.label_room),
        tries=TRIES,
    )


def _on_page(panel: Panel, x: Floats | float, y: Floats | float) -> Floats:
    frame, ((left, right), (bottom, top)) = panel.frame, panel.ranges
    across = frame.left + (x - left) / (right - left) * frame.width
    return np.column_stack([across, frame.bottom + (y - bottom) / (top - bottom) * frame.height])


def _leader(label: Placed, start: Floats, pixel: float) -> Stroke:
    """It touches an arrow's tip, and stops at the edge of a point."""
    way, gap = start - label.anchor, 2.5 if label.labels.away_from is None else 0
    end = label.anchor + way * min(0.5, gap / float(np.hypot(*way)))
    return [(pixel * x, pixel * y) for x, y in (start, end)]


def _fixed_texts(panel: Panel) -> Iterator[tuple[Writing, Ink]]:
    frame, type = panel.frame, panel.type.scaled(LABEL_SCALE)
    texts = [mark for mark in panel.chart.marks if isinstance(mark, FixedText)]
    places = [_on_page(panel, mark.x, mark.y)[0] for mark in texts]
    rooms = []
    for mark, (x, y) in zip(texts, places, strict=True):
        beside = [abs(x - other) for other, level in places if level == y and other != x]
        is_in_a_row = beside and mark.anchor[0] == 0.5
        rooms.append((min(beside) if is_in_a_row else frame.width) - PADDING * type.size)
    if any(type.width(str(mark.text)) > room for mark, room in zip(texts, rooms, strict=True)):
        type = type.smallest
    for mark, (x, y), room in zip(texts, places, rooms, strict=True):
        if frame.left - 1 <= x <= frame.right + 1 and frame.bottom - 1 <= y <= frame.top + 1:
            block = type.block(mark.text, max(room, type.widest_word(mark.text)))
            across, down = mark.anchor
            yield Writing(block, x, y + (2 * down - 1), across, down), mark.ink


def _threshold_texts(panel: Panel) -> Iterator[tuple[Writing, Ink]]:
    frame, type = panel.frame, panel.type.scaled(LABEL_SCALE)
    for line in (mark for mark in panel.chart.marks if isinstance(mark, Threshold)):
        y = _on_page(panel, 0, line.y)[0, 1]
        if frame.bottom <= y <= frame.top:
            x, across = (frame.left + 3, 0) if line.left else (frame.right - 3, 1)
            shift, down = (-1.5, 0) if line.text_is_below else (1, 1)
            yield Writing(type.block(line.text), x, y + shift, across, down), Tone.CONTRAST


def _box(writing: Writing) -> Box:
    block = writing.block
    left, top = writing.x - writing.across * block.width, writing.y + writing.down * block.height
    return Box(left, top - block.height, left + block.width, top)
