"""Give each label the cheapest spot that the others leave it.

The loops are in plain Python, which beats numpy here: most end at their first few spots.
"""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import inf
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from pcagui.charts.marks.label_geometry import cross, enters
from pcagui.charts.marks.label_spots import COARSE, FINE, FINEST, Pattern, Spot, Spots
from pcagui.core.basics import Floats

CROSSED_LEADER_COST, CROSSED_LABEL_COST, DROPPED_COST = 26, 100, 1000
CROWD = 40
"""More arrows than this cannot be untangled, so less time is spent on each."""
FREE_SPOTS_TRIED_IN_A_CROWD = 5
MOST_GAPS_TRIED = 40
NEIGHBOURS_TRADED, MOST_TRADING_ROUNDS = 5, 4
SPARE_TRIES, TOLERABLE_LOSS = 2, 25
"""The tries are used only while labels cost each other this much, as by one lying on arrows."""
Four = tuple[float, float, float, float]


class Taken(NamedTuple):
    bounds: Four
    """The left, bottom, right and top of the box and its tie together."""
    box: Four
    """Its centre, and half its width and height."""
    tie: Four | None
    """From the mark to the box. It is kept clear even where no leader is drawn along it."""
    cost: float = 0
    led: bool = False
    tangle: float = 0
    """The part of its cost that is for crossing others."""


def choose(
    spots: Spots, pins: Mapping[int, Floats], barred: Sequence[Floats], tries: int
) -> dict[int, Taken]:
    """By label, for those that find room: pinned ones first, then insistent ones, then the rest."""
    wanted = spots.wanted
    search = _Search(spots)
    chosen = {
        label: search.take(label, spots.at(np.array([label]), centre[None, None])[0][0])
        for label, centre in pins.items()
    }
    bars = [
        Taken((x0, y0, x1, y1), ((x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / 2, (y1 - y0) / 2), None)
        for (x0, y0), (x1, y1) in barred
    ]
    free = np.all(2 * wanted.halves <= spots.room[1] - spots.room[0], axis=1)
    free[list(pins)] = False
    for insistent in True, False:
        labels = np.flatnonzero(free & (wanted.insistent == insistent))
        if len(labels):
            around = spots.around(labels, _pattern(len(labels), insistent, tries))
            options = dict(zip(labels.tolist(), around, strict=True))
            taken = [*bars, *chosen.values()]
            if insistent:
                chosen |= search.arrange(options, taken, tries)
            else:
                chosen |= search.fit_in(options, taken)
    return chosen


def _pattern(count: int, insistent: bool, tries: int) -> Pattern:
    if insistent and count > CROWD:
        return COARSE
    if tries > 1:
        return FINEST if count <= 2 * CROWD else FINE
    return FINE if insistent else COARSE


class _Search:
    def __init__(self, spots: Spots) -> None:
        self._spots = spots
        self._anchors = spots.wanted.anchors.tolist()
        self._halves = spots.wanted.halves.tolist()

    def take(self, label: int, spot: Spot) -> Taken:
        cost, x, y, start_x, start_y, led = spot
        (mark_x, mark_y), (across, along) = self._anchors[label], self._halves[label]
        bounds = (
            min(x - across, mark_x),
            min(y - along, mark_y),
            max(x + across, mark_x),
            max(y + along, mark_y),
        )
        tie = mark_x, mark_y, start_x, start_y
        return Taken(bounds, (x, y, across, along), tie, cost, bool(led))

    def fit_in(self, options: dict[int, list[Spot]], taken: list[Taken]) -> dict[int, Taken]:
        """Labels that are left out rather than cross anything."""
        chosen = {}
        for label, spots in options.items():
            if best := self._best(label, spots, self._near(label, spots, taken), tolerated=0):
                chosen[label] = best
                taken.append(best)
        return chosen

    def arrange(
        self, options: dict[int, list[Spot]], taken: list[Taken], tries: int
    ) -> dict[int, Taken]:
        """The best of some tries, in each of which those that fared worst choose earlier."""
        urgency = dict.fromkeys(options, 0.0)
        best: dict[int, Taken] = {}
        least = inf
        crowded = len(options) > CROWD
        patience = FREE_SPOTS_TRIED_IN_A_CROWD if crowded else inf
        for done in range(1, 2 if crowded else tries + SPARE_TRIES + 1):
            chosen: dict[int, Taken] = {}
            total = 0.0
            for label in sorted(options, key=lambda label: -urgency[label]):
                others = [*taken, *chosen.values()]
                found = self._best(label, options[label], others, patience=patience)
                if found is None or (found.cost > CROSSED_LABEL_COST and not crowded):
                    gaps = self._gaps(label, others)
                    other = self._best(label, gaps, others, patience=patience)
                    found = min(filter(None, [found, other]), key=attrgetter("cost"), default=None)
                if found:
                    chosen[label] = found
                loss = (found.cost if found else DROPPED_COST) - options[label][0][0]
                urgency[label] += min(loss, CROSSED_LABEL_COST)
                total += loss
            if total < least:
                best, least = chosen, total
            if least < (1 if done < tries else TOLERABLE_LOSS):
                break
        if tries > 1 and not crowded:
            self._trade_places(options, taken, best)
        return best

    def _trade_places(
        self, options: dict[int, list[Spot]], taken: list[Taken], chosen: dict[int, Taken]
    ) -> None:
        """Let a few neighbours at a time choose afresh, for as long as that does better."""
        anchors = self._spots.wanted.anchors
        labels = np.array(list(chosen))
        teams: set[tuple[int, ...]] = set()
        for label in labels.tolist():
            distances = np.hypot(*(anchors[labels] - anchors[label]).T)
            near = [each for each in labels[np.argsort(distances)].tolist() if each != label]
            teams |= {tuple(sorted([label, other])) for other in near[:NEIGHBOURS_TRADED]}
            teams.add(tuple(sorted([label, *near[:2]])))
        for _ in range(MOST_TRADING_ROUNDS):
            trades = [self._choose_afresh(team, options, taken, chosen) for team in sorted(teams)]
            if not any(trades):
                break

    def _choose_afresh(
        self,
        team: tuple[int, ...],
        options: dict[int, list[Spot]],
        taken: list[Taken],
        chosen: dict[int, Taken],
    ) -> bool:
        others = [*taken, *(each for label, each in chosen.items() if label not in team)]
        present = [chosen[label] for label in team]
        least = before = sum(
            each.cost - each.tangle + _tangle(each, [*others, *present[:place]], inf)
            for place, each in enumerate(present)
        )
        if least < 1 + sum(options[label][0][0] for label in team):
            return False
        for order in permutations(team):
            trial: dict[int, Taken] = {}
            for label in order:
                if found := self._best(label, options[label], [*others, *trial.values()]):
                    trial[label] = found
            cost = sum(each.cost for each in trial.values())
            if len(trial) == len(team) and cost < least - 0.1:
                least = cost
                chosen.update(trial)
        return least < before

    def _best(
        self,
        label: int,
        spots: list[Spot],
        taken: list[Taken],
        tolerated: float = inf,
        patience: float = inf,
    ) -> Taken | None:
        """The cheapest of the first `patience` free spots whose crossings can be `tolerated`."""
        across, along = self._halves[label]
        barred = [
            (x - width - across, y - height - along, x + width + across, y + height + along)
            for x, y, width, height in (each.box for each in taken)
        ]
        best, least = None, inf
        for spot in spots:
            cost, x, y, _, _, _ = spot
            if cost >= least or not patience:
                break
            for left, bottom, right, top in barred:
                if left < x < right and bottom < y < top:
                    break
            else:
                patience -= 1
                trial = self.take(label, spot)
                tangle = _tangle(trial, taken, min(tolerated, least - cost))
                if tangle <= tolerated and cost + tangle < least:
                    best, least = trial, cost + tangle
        return best and best._replace(cost=least, tangle=least - best.cost)

    def _near(self, label: int, spots: list[Spot], taken: list[Taken]) -> list[Taken]:
        _, xs, ys, *_ = zip(*spots, strict=True)
        across, along = self._halves[label]
        left, right = min(xs) - across, max(xs) + across
        bottom, top = min(ys) - along, max(ys) + along
        return [
            each
            for each in taken
            if (b := each[0])[0] < right and b[2] > left and b[1] < top and b[3] > bottom
        ]

    def _gaps(self, label: int, taken: list[Taken]) -> list[Spot]:
        """The nearest free spots anywhere.

        If there is any room, there is some that touches a box or an edge in both directions.
        """
        wanted, room = self._spots.wanted, self._spots.room
        half, anchor = wanted.halves[label], wanted.anchors[label]
        boxes = np.array([each.box for each in taken]).reshape(-1, 4)
        places, overlaps = [], []
        for side in 0, 1:
            middles, reach = boxes[:, side], boxes[:, side + 2] + half[side]
            touching = [
                middles - reach - 1e-6,
                middles + reach + 1e-6,
                room[:, side],
                anchor[[side]],
            ]
            low, high = room[0, side] + half[side], room[1, side] - half[side]
            places.append(np.unique(np.clip(np.concatenate(touching), low, high)))
            overlaps.append((np.abs(places[side][:, None] - middles) < reach).astype(np.float32))
        across, along = np.nonzero(overlaps[0] @ overlaps[1].T == 0)
        centres = np.column_stack([places[0][across], places[1][along]])
        if not len(centres):
            return []
        nearest = np.argsort(np.hypot(*(centres - anchor).T))[:MOST_GAPS_TRIED]
        return self._spots.at(np.array([label]), centres[None, nearest])[0]


def _tangle(new: Taken, taken: list[Taken], limit: float) -> float:
    """The cost of the crossings that a label would add, counted until it is past the limit."""
    left, bottom, right, top = new.bounds
    cost = 0
    for bounds, box, tie, _, _, _ in taken:
        if bounds[0] < right and bounds[2] > left and bounds[1] < top and bounds[3] > bottom:
            if (new.led and enters(new.tie, box)) or (tie and enters(tie, new.box)):
                cost += CROSSED_LABEL_COST
            elif new.led and tie and cross(new.tie, tie):
                cost += CROSSED_LEADER_COST
            if cost > limit:
                break
    return cost
