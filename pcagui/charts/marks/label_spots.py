"""The spots that a label could take, and what each costs before other labels are counted.

A cost is in lines of text: a label would go that much farther from its mark to avoid it.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pcagui.charts.marks.label_geometry import cross, enters, leader_starts
from pcagui.charts.marks.label_obstacles import Obstacles
from pcagui.core.basics import Floats, Indices, Mask

TIP_CLEARANCE = 4
SHORTEST_LEADER = 0.45
"""In lines, past the mark's clearance. A label that is farther off always has a leader."""
LONGEST_OPTIONAL_LEADER = 3.6
CLEARLY_FARTHER = 1.5
MOST_RIVAL_DOTS = 400
NEAREST_DOTS = 24
"""To a mark. Only these are checked against its leader."""
LED_MARGIN = 2
SOLID_INK = 0.15
LEADER_COST, TURN_COST, CROSSED_ARROW_COST, BY_OTHER_TIP_COST = 1.5, 0.6, 22, 10
CROSSED_POINT_COST = 4
SOLID_INK_COST, INK_COST, STUB_COST, HIDDEN_TIP_COST = 16, 7, 35, 60
HIDDEN_ARROW_COST, ASLANT_COST, MISLEADING_COST = 25, 2.5, 8
NEARER_OTHER_TIP_COST, PROLONGING_COST, LONG_LEADER_COST = 5, 8, 0.4
STRAIGHT_ON = 0.95
"""A cosine."""
LEVEL_REACH, TIPS_APART = 1.3, 1.3
"""In lines: how near a point seems to belong to a name, and two tips to each other."""

Spot = list[float]
"""Its cost; the x and y of its centre; those of its leader's start; whether it has a leader."""


class Pattern(NamedTuple):
    rings: tuple[float, ...]
    """In lines from the mark."""
    ways: int


COARSE = Pattern((0, 0.8, 2), 8)
FINE = Pattern((0, 0.8, 1.7, 2.8, 4.2), 16)
FINEST = Pattern((0, 0.3, 0.7, 1.2, 1.8, 2.6, 3.5, 4.6, 6, 7.5), 24)


@dataclass(frozen=True, eq=False)
class Wanted:
    """The labels to place, one row each."""

    anchors: Floats
    halves: Floats
    lines: Floats
    """The height of one line."""
    leanings: Floats
    """An angle."""
    insistent: Mask
    """Whether it takes any room that is left, as an arrow's name does."""
    optional: Mask
    """Whether it takes only a spot that is clear of points and arrows."""


class Spots:
    def __init__(self, wanted: Wanted, obstacles: Obstacles, room: Floats) -> None:
        self.wanted, self.room, self._obstacles = wanted, room, obstacles
        arrows, anchors = obstacles.arrows, wanted.anchors[:, None]
        at_tip = _coincide(anchors, arrows[:, 2:])
        # The title of an axis in space stands at the middle of its arrow.
        self._own_arrows = at_tip | _coincide(anchors, (arrows[:, :2] + arrows[:, 2:]) / 2)
        to_tips = np.linalg.norm(anchors - arrows[:, 2:], axis=2)
        is_close = ~at_tip & (to_tips < TIPS_APART * wanted.lines[:, None])
        self._is_in_a_bunch = at_tip.any(axis=1) & is_close.any(axis=1)
        self._clearances = np.where(
            self._own_arrows.any(axis=1), TIP_CLEARANCE, max(TIP_CLEARANCE, obstacles.radius + 3)
        )

    def around(self, labels: Indices, pattern: Pattern) -> list[list[Spot]]:
        """The spots round each label's mark, cheapest first."""
        wanted = self.wanted
        rings = np.repeat(pattern.rings, pattern.ways)
        turns = np.tile(np.arange(1, pattern.ways + 1) / pattern.ways, len(pattern.rings))
        turns = np.pi * (2 * turns - 1)
        angles = wanted.leanings[labels, None] + turns
        ways = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        longer = np.maximum(np.abs(ways[..., :1]), np.abs(ways[..., 1:]))
        gaps = self._clearances[labels, None] + wanted.lines[labels, None] * rings
        offsets = ways * (wanted.halves[labels, None] / longer + gaps[..., None])
        centres = wanted.anchors[labels, None] + offsets
        return self.at(labels, centres, TURN_COST * np.abs(turns))

    def at(self, labels: Indices, centres: Floats, extra: Floats | float = 0) -> list[list[Spot]]:
        """A row of `centres` for each label, moved inside the room. Cheapest first."""
        wanted = self.wanted
        anchors, halves = wanted.anchors[labels, None], wanted.halves[labels, None]
        lines, clearances = wanted.lines[labels, None], self._clearances[labels, None]
        centres = np.clip(centres, self.room[0] + halves, self.room[1] - halves)
        nearest = np.clip(anchors, centres - halves, centres + halves)
        gaps = np.hypot(*np.moveaxis(nearest - anchors, -1, 0))
        far = gaps > clearances + SHORTEST_LEADER * lines
        stubs = np.zeros_like(far)
        stubs[~far] = self._mistakable(labels[np.nonzero(~far)[0]], centres[~far], gaps[~far])
        is_led = (far | stubs) & (gaps > 0)
        starts = np.where(is_led[..., None], leader_starts(anchors, centres, halves), nearest)
        ink = self._obstacles.under(centres, halves)
        # A leader that is too short to see is a last resort for an arrow, and none for a point.
        stub_costs = np.where(wanted.insistent[labels, None], STUB_COST, np.inf)
        costs = (
            extra + gaps / lines + LEADER_COST * far + np.where(stubs | (gaps < 1), stub_costs, 0)
        )
        costs += INK_COST * np.log1p(ink) + SOLID_INK_COST * (ink > SOLID_INK)
        if wanted.insistent[labels].all():
            costs += self._among_arrows(labels, centres, starts)
        else:
            costs += self._among_points(labels, centres, starts, far)
        crosses_point = far & self._leads_across_a_point(labels, starts)
        costs += CROSSED_POINT_COST * crosses_point
        if (optional := wanted.optional[labels, None]).any():
            # A name that stands against another point seems to be that one's, despite its leader.
            margin_ink = self._obstacles.under(centres, halves + LED_MARGIN * far[..., None])
            crosses_arrow = cross(_leaders(anchors, starts), self._obstacles.arrows.T).any(axis=2)
            is_remote = gaps > clearances + LONGEST_OPTIONAL_LEADER * lines
            is_unclear = (margin_ink > SOLID_INK) | crosses_point | crosses_arrow | is_remote
            costs[optional & is_unclear] = np.inf
        table = np.dstack([costs, centres, starts, is_led])
        spots: list[list[Spot]] = table[
            np.arange(len(labels))[:, None], costs.argsort(axis=1, kind="stable")
        ].tolist()
        return spots

    def _mistakable(self, labels: Indices, centres: Floats, gaps: Floats) -> Mask:
        """Whether another mark is about as near to each box as its own."""
        wanted, obstacles = self.wanted, self._obstacles
        reach = wanted.halves[labels] + (CLEARLY_FARTHER * gaps + 1)[:, None]
        boxes = np.hstack([centres, reach]).T[..., None]
        near = _holds(boxes, wanted.anchors)
        near[np.arange(len(labels)), labels] = False
        arrows = enters(obstacles.arrows.T, boxes) & ~self._own_arrows[labels]
        found: Mask = near.any(axis=1) | arrows.any(axis=1) | self._is_in_a_bunch[labels]
        # A row's name could also be taken for that of a point that has none.
        open_ = np.flatnonzero(~found & ~wanted.insistent[labels])
        if len(obstacles.dots) <= MOST_RIVAL_DOTS:
            own = _coincide(wanted.anchors[labels[open_], None], obstacles.dots)
            found[open_] = (_holds(boxes[:, open_], obstacles.dots) & ~own).any(axis=1)
        else:
            found[open_] = obstacles.under(centres, wanted.halves[labels])[open_] > SOLID_INK
        return found

    def _among_points(self, labels: Indices, centres: Floats, starts: Floats, far: Mask) -> Floats:
        """The cost of standing aslant, level with another point, or beyond a limit from its own."""
        wanted, obstacles = self.wanted, self._obstacles
        anchors, halves = wanted.anchors[labels, None], wanted.halves[labels, None]
        is_aslant = ~far & np.all(np.abs(starts - anchors) > 1, axis=2)
        gaps = np.linalg.norm(starts - anchors, axis=2)
        is_adrift = is_aslant & (gaps > self._clearances[labels, None] + 1)
        along_the_line = halves * [1, 0.5] + wanted.lines[labels, None, None] * [LEVEL_REACH, 0]
        is_own_level = np.all(np.abs(anchors - centres) < along_the_line + obstacles.radius, axis=2)
        is_level_with_another = ~is_own_level & (
            obstacles.under(centres, along_the_line) > SOLID_INK
        )
        is_beyond = cross(_leaders(anchors, centres), obstacles.limits.T).any(axis=2)
        is_misleading = is_adrift | is_level_with_another | is_beyond
        costs = ASLANT_COST * is_aslant + MISLEADING_COST * is_misleading
        return np.where(wanted.optional[labels, None] & is_misleading, np.inf, costs)

    def _leads_across_a_point(self, labels: Indices, starts: Floats) -> Mask:
        """A leader that runs over another point seems to end there."""
        dots, anchors = self._obstacles.dots, self.wanted.anchors[labels, None]
        if not 0 < len(dots) <= MOST_RIVAL_DOTS:
            return self._obstacles.under((anchors + starts) / 2, np.full(2, 1.5)) > SOLID_INK
        offsets = dots - anchors
        nearest = np.argsort(np.abs(offsets).sum(axis=2), axis=1)[:, :NEAREST_DOTS]
        offsets = np.take_along_axis(offsets, nearest[..., None], axis=1).swapaxes(1, 2)
        lengths = np.linalg.norm(starts - anchors, axis=2, keepdims=True)
        ways = (starts - anchors) / (lengths + 1e-9)
        along, aside = ways @ offsets, (ways[..., ::-1] * [-1, 1]) @ offsets
        reach = self._obstacles.radius + 1
        crossed: Mask = ((along > 0.5) & (along < lengths) & (np.abs(aside) < reach)).any(axis=2)
        return crossed

    def _among_arrows(self, labels: Indices, centres: Floats, starts: Floats) -> Floats:
        """The cost of standing on an arrow or by another's tip, and of a leader across arrows."""
        wanted = self.wanted
        x, y = np.moveaxis(centres, -1, 0)[..., None]
        half_width, half_height = wanted.halves[labels].T[..., None, None]
        others = np.flatnonzero(wanted.insistent)
        tips = wanted.anchors[others].T
        gaps = np.maximum(np.abs(x - tips[0]) - half_width, np.abs(y - tips[1]) - half_height)
        gaps += np.where(labels[:, None, None] == others, np.inf, 0)
        nearest = gaps.min(axis=2) / wanted.lines[labels, None]
        leaders = _leaders(wanted.anchors[labels, None], starts)
        crossed = cross(leaders, self._obstacles.arrows.T).sum(axis=2)
        grazed = enters(leaders, (*tips, 3, 3)) & (gaps < np.inf)
        costs: Floats = CROSSED_ARROW_COST * np.add(crossed, grazed.any(axis=2), dtype=np.float64)
        hidden = enters(self._obstacles.arrows.T, (x, y, half_width, half_height)).sum(axis=2)
        costs += HIDDEN_ARROW_COST * np.sqrt(hidden)
        steps = starts - wanted.anchors[labels, None]
        lengths = np.linalg.norm(steps, axis=2) / wanted.lines[labels, None]
        costs += NEARER_OTHER_TIP_COST * (nearest < np.minimum(0.7 * lengths, 2 * TIPS_APART))
        costs += BY_OTHER_TIP_COST * (nearest < np.minimum(lengths / 3, 1.5 * TIPS_APART))
        costs += LONG_LEADER_COST * lengths**2
        # A long leader straight on from its tip makes the arrow seem longer.
        turns = np.arctan2(steps[..., 1], steps[..., 0]) - wanted.leanings[labels, None]
        costs += PROLONGING_COST * ((np.cos(turns) > STRAIGHT_ON) & (lengths > TIPS_APART))
        costs += BY_OTHER_TIP_COST * (nearest < 0.9) + HIDDEN_TIP_COST * (nearest < 0.1)
        return costs


def _leaders(anchors: Floats, starts: Floats) -> tuple[Floats, ...]:
    """Their x0, y0, x1 and y1, each with a last axis along which to meet other segments."""
    return *np.moveaxis(anchors, -1, 0)[..., None], *np.moveaxis(starts, -1, 0)[..., None]


def _coincide(places: Floats, others: Floats) -> Any:
    across, along = places[..., 0] - others[:, 0], places[..., 1] - others[:, 1]
    return np.abs(across) + np.abs(along) < 1e-3


def _holds(boxes: Floats, places: Floats) -> Any:
    x, y, half_width, half_height = boxes.astype(np.float32)
    across, along = places.T.astype(np.float32, order="C")
    return (np.abs(x - across) < half_width) & (np.abs(y - along) < half_height)
