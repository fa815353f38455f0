from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcagui.charts.marks.chart import Arrows, Axis, Chart, Labels, Line, Marker, Points
from pcagui.charts.marks.label_layout import lay_out
from pcagui.charts.marks.palette import Tone

SIDE, LINE = 500, 14
FRAME = np.array([[0.0, 0], [SIDE, SIDE]])
ORIGIN = (250.0, 250.0)
seeds = st.integers(0, 10**6)


def upward(x, y):
    return np.column_stack([x, y])


def downward(x, y):
    return np.column_stack([x, SIDE - y])


def measure(line):
    assert "\n" not in line
    return 7 * len(line), LINE


def chart_of(tips=(), dots=(), named=None, pins=None, length=6):
    tips, dots = (np.reshape(each, (-1, 2)).astype(float) for each in (tips, dots))
    rows = [f"r{i}" for i in range(len(dots[:named]))]
    arrows = [f"a{i}" for i in range(len(tips))]
    texts = [name.ljust(length, "x") for name in arrows]
    marks = [
        Points(*dots.T, [Marker(0)]),
        Labels(*dots[:named].T, rows, scale=0.85, ids=rows, pins=pins or {}),
        Arrows(ORIGIN, *tips.T, Tone.CONTRAST),
        Labels(*tips.T, texts, away_from=ORIGIN, ids=arrows, pins=pins or {}),
    ]
    return Chart("", Axis("", (0, SIDE)), Axis("", (0, SIDE)), marks)


def placed_in(chart, to_pixels=upward, **options):
    return {each.id: each for each in lay_out(chart, to_pixels, measure, FRAME, **options)}


def along(start, end):
    return np.linspace(start, end, 400)


def distance(label, places):
    outside = np.maximum(np.abs(places - label.centre) - label.size / 2, 0)
    return np.linalg.norm(np.atleast_2d(outside), axis=1).min()


def covers(label, places, depth=1e-3):
    return np.all(np.abs(places - label.centre) < label.size / 2 - depth, axis=-1).any()


def leaders_cross(a, b):
    steps = np.column_stack([a.leader - a.anchor, b.anchor - b.leader])
    if abs(np.linalg.det(steps)) < 1e-9:
        return False
    return np.all(np.abs(np.linalg.solve(steps, b.anchor - a.anchor) - 0.5) < 0.49)


def assert_apart_and_inside(placed):
    for label in placed.values():
        assert np.all(np.abs(label.centre - SIDE / 2) + label.size / 2 <= SIDE / 2 + 1e-9)
    for a, b in combinations(placed.values(), 2):
        assert np.any(np.abs(a.centre - b.centre) >= (a.size + b.size) / 2 - 1e-9)


@given(seeds, st.integers(0, 15), st.integers(0, 60), st.integers(3, 16))
def test_labels_never_mislead(seed, arrows, rows, length):
    rng = np.random.default_rng(seed)
    tips = rng.uniform(10, SIDE - 10, (arrows, 2))
    dots = rng.normal(250, 80, (rows, 2)).clip(0, SIDE)
    placed = placed_in(chart_of(tips, dots, length=length))
    assert_apart_and_inside(placed)
    assert all(f"a{index}" in placed for index in range(arrows))
    marks = {id: label.anchor for id, label in placed.items()}
    marks |= {f"a{index}": along(ORIGIN, tip) for index, tip in enumerate(tips)}
    for id, label in placed.items():
        if label.leader is None:
            own = distance(label, label.anchor)
            assert own < LINE
            assert all(own < distance(label, marks[other]) for other in marks if other != id)
        else:
            assert distance(label, label.leader) < 1e-9
            assert np.linalg.norm(label.leader - label.anchor) > LINE / 2
    for a, b in permutations(placed.values(), 2):
        if a.leader is not None:
            assert not covers(b, along(a.anchor, a.leader))
            if b.leader is not None and "r" in a.id:
                assert not leaders_cross(a, b)


@given(seeds)
def test_with_room_labels_keep_off_points_and_arrows(seed):
    rng = np.random.default_rng(seed)
    tips, dots = rng.uniform(60, SIDE - 60, (4, 2)), rng.uniform(0, SIDE, (25, 2))
    placed = placed_in(chart_of(tips, dots, named=5))
    ink = np.vstack([dots, *(along(ORIGIN, tip) for tip in tips)])
    assert not any(covers(label, ink, depth=1.5) for label in placed.values())


def test_the_names_of_a_tight_fan_of_arrows_are_untangled():
    angles = np.radians(np.linspace(-12, 12, 8))
    tips = ORIGIN + 130 * np.column_stack([np.cos(angles), np.sin(angles)])
    placed = placed_in(chart_of(tips, length=10), tries=30)
    assert len(placed) == 8
    led = [label for label in placed.values() if label.leader is not None]
    assert not any(leaders_cross(a, b) for a, b in combinations(led, 2))
    assert not any(covers(b, along(a.anchor, a.leader)) for a, b in permutations(led, 2))


def test_an_arrow_loses_its_name_only_when_no_room_is_left():
    placed = placed_in(chart_of(np.full((70, 2), 300), length=34))
    assert_apart_and_inside(placed)
    assert 20 < len(placed) < 70
    size = np.array([7 * 34, LINE])
    centres = np.array([label.centre for label in placed.values()])
    grid = np.stack(np.meshgrid(*np.linspace(size / 2, SIDE - size / 2, 100).T), axis=-1)
    assert np.all(np.abs(grid[:, :, None] - centres) < size, axis=-1).any(axis=-1).all()


@given(seeds, st.sampled_from([1, 25]))
def test_an_optional_name_neither_hides_a_point_nor_leads_across_one(seed, tries):
    dots = np.random.default_rng(seed).normal(250, 45, (50, 2))
    chart = chart_of([(330, 330)], dots)
    points, names, *arrows = chart.marks
    chart = replace(chart, marks=[points, replace(names, optional_from=0), *arrows])
    rows = [each for each in placed_in(chart, tries=tries).values() if each.id != "a0"]
    assert len(rows) > 10
    for label in rows:
        assert not covers(label, dots)
        assert not covers(label, along(ORIGIN, (330, 330)), depth=2)
        if label.leader is not None:
            others = dots[np.linalg.norm(dots - label.anchor, axis=1) > points.size]
            gaps = np.linalg.norm(along(label.anchor, label.leader)[:, None] - others, axis=2)
            assert gaps.min() > 2


def test_a_name_goes_far_off_rather_than_lie_across_the_arrows():
    angles = np.radians([0, 4, 8, 30, 60, 90, 150, 178, 184, 320])
    lengths = np.array([70, 50, 66, 70, 60, 70, 55, 45, 40, 65])
    tips = ORIGIN + lengths[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    placed = placed_in(chart_of(tips, length=15), tries=25)
    assert len(placed) == len(tips)
    assert not any(covers(label, along(ORIGIN, tip)) for label in placed.values() for tip in tips)


@given(seeds)
def test_a_name_stays_on_its_point_s_side_of_a_limit(seed):
    dots = np.random.default_rng(seed).normal(250, 30, (25, 2))
    points, names, *_ = chart_of(dots=dots).marks
    limit = Line(np.array([250.0, 250]), np.array([0.0, SIDE]), Tone.CONTRAST, dashed=True)
    chart = replace(chart_of(), marks=[limit, points, replace(names, optional_from=0)])
    assert all((p.centre[0] - 250) * (p.anchor[0] - 250) >= 0 for p in placed_in(chart).values())


def test_a_lone_label_has_no_leader():
    placed = placed_in(chart_of([400, 300], [100, 100]))
    assert [label.leader for label in placed.values()] == [None, None]


def test_an_arrow_that_leaves_the_frame_keeps_its_name():
    assert placed_in(chart_of([750, 350]))["a0"].anchor == pytest.approx([500, 300])


@pytest.mark.parametrize(("to_pixels", "up"), [(upward, 1), (downward, -1)])
def test_a_pinned_label_is_exactly_there_and_others_make_way(to_pixels, up):
    pins = {"a1": (2.0, 3.0), "r0": (-900.0, 0.0)}
    placed = placed_in(chart_of([[300, 340], [300, 300]], [100, 100], pins=pins), to_pixels)
    pinned = placed["a1"]
    assert pinned.centre - pinned.anchor == pytest.approx([2 * LINE, up * 3 * LINE])
    assert pinned.pin_at(pinned.centre) == pytest.approx(pins["a1"])
    assert pinned.leader is not None
    assert placed["r0"].centre[0] == pytest.approx(placed["r0"].size[0] / 2)
    assert len(placed) == 3
    assert_apart_and_inside(placed)


def test_a_pinned_name_is_shown_however_many_come_before_it():
    dots = np.random.default_rng(0).uniform(0, SIDE, (400, 2))
    assert "r399" in placed_in(chart_of(dots=dots, pins={"r399": (1.0, 1.0)}))


def test_the_words_shown_may_have_lines_and_keep_out_of_a_barred_box():
    chart = chart_of([300, 250])
    chart = replace(chart, marks=[*chart.marks[:3], replace(chart.marks[3], ids=())])
    barred = np.array([[302.0, 150], [500, 350]])
    label = placed_in(chart, words=lambda texts: ["one\nand two"], barred=[barred])[""]
    assert (label.text, *label.size) == ("one\nand two", 49, 2 * LINE)
    assert label.centre[0] + 49 / 2 <= 302
