"""Boxes, segments and arrows, in pixels."""

from typing import Any

import numpy as np

from pcagui.core.basics import Floats

HEAD_PIXELS = 9


def arrow_head(start: Floats, tip: Floats, width: float) -> Floats | None:
    """The tip and the other two corners; None for an arrow too short or too long to draw."""
    length = float(np.hypot(*(tip - start)))
    if not 1 < length < 1e6:
        return None
    back = (start - tip) * min(HEAD_PIXELS + width, length) / length
    side = 0.38 * np.array([-back[1], back[0]])
    return np.array([tip, tip + back + side, tip + back - side])


def enters(segment: Any, box: Any) -> Any:
    """Whether (x0, y0, x1, y1) enters (x, y, half width, half height): numbers, or arrays."""
    x0, y0, x1, y1 = segment
    x, y, half_width, half_height = box
    run, rise = (x1 - x0) / 2, (y1 - y0) / 2
    across, along = x - x0 - run, y - y0 - rise
    return (
        (abs(across) < half_width + abs(run))
        & (abs(along) < half_height + abs(rise))
        & (abs(run * along - rise * across) <= half_width * abs(rise) + half_height * abs(run))
    )


def cross(one: Any, other: Any) -> Any:
    """Whether two segments (x0, y0, x1, y1) cross: numbers, or arrays. To touch is not to cross."""
    ax, ay, bx, by = one
    cx, cy, dx, dy = other
    run, rise, other_run, other_rise = bx - ax, by - ay, dx - cx, dy - cy
    turn = run * other_rise - rise * other_run
    side = run * (cy - ay) - rise * (cx - ax)
    other_side = other_run * (ay - cy) - other_rise * (ax - cx)
    return (side * (side + turn) < -1e-3) & (other_side * (other_side - turn) < -1e-3)


def clipped(starts: Floats, ends: Floats, frame: Floats) -> tuple[Floats, Floats]:
    """The starts and ends of the parts of segments within a frame. NaN where there is none."""
    steps = ends - starts
    with np.errstate(all="ignore"):
        shares = (frame[:, None] - starts) / steps
        first = np.maximum(shares.min(axis=0).max(axis=1), 0)
        last = np.minimum(shares.max(axis=0).min(axis=1), 1)
        missed = np.where(first <= last, 0, np.nan)
        return starts + (first + missed)[:, None] * steps, starts + (last + missed)[:, None] * steps


def inside(places: Floats, frame: Floats) -> Any:
    x, y = places.T
    return (x >= frame[0, 0]) & (x <= frame[1, 0]) & (y >= frame[0, 1]) & (y <= frame[1, 1])


def leader_starts(anchors: Floats, centres: Floats, halves: Floats) -> Floats:
    """Where a leader meets each box: well clear of its corners, which a neighbour may share."""
    is_beside = np.abs(anchors - centres)[..., :1] > halves[..., :1]
    inner_width = np.maximum(halves[..., :1] - halves[..., 1:], 0)
    reach = np.where(is_beside, halves * [1, 0], inner_width * [1, 0] + halves * [0, 1])
    return np.clip(anchors, centres - reach, centres + reach)
