"""The tree of Ward's clusters, and the variables that set clusters apart."""

from dataclasses import replace
from itertools import zip_longest

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Line, Mark, Targets, Threshold, segments
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of, named_value, written
from pcagui.charts.parts.colouring import cluster_colouring
from pcagui.charts.parts.group_markers import GroupStyle
from pcagui.charts.parts.heat_map import heat_map
from pcagui.charts.parts.row_marks import short_row_title
from pcagui.core.basics import Floats, Progress
from pcagui.core.ward import branch_of_nodes
from pcagui.results.groups.cluster_profiles import profiles_of
from pcagui.results.groups.clusters import (
    MOST_CLUSTERS,
    Clustering,
    Method,
    cluster_column,
    clusters_of,
    sampled_rows,
    tree_of,
)
from pcagui.study.study import Study
from pcagui.text.message import Text, in_context, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import shortened

MOST_LEAVES = 150
ROOM_FOR_THE_CUT = 0.28
"""Beside the tree, for the count of clusters."""
MOST_VARIABLES, MOST_PROFILES = 12, 8
DEEPEST_DISTANCE = 2
"""In standard deviations."""


def dendrogram_chart(study: Study, progress: Progress) -> Chart:
    fit, how = study.fit, Clustering.of(study)
    if how.method is not Method.WARD:
        raise InputError(message("K-means makes no tree. Ward’s method does."))
    clusters, tree = clusters_of(fit, how, progress=progress), tree_of(fit, how, progress)
    rows, count = len(tree) + 1, len(clusters.sizes)
    positions = np.flatnonzero(fit.fitted)[sampled_rows(fit)]
    colours = cluster_colouring(fit, clusters.codes, GroupStyle.of(study.plan.style))
    tops = branch_of_nodes(tree, count)
    keys = dict(zip(tops[:rows].tolist(), colours.codes[positions].tolist(), strict=True))
    first = max(0, rows - MOST_LEAVES)
    leaves = _leaves(tree, first)
    places = {node: (float(x), 0.0) for x, node in enumerate(leaves)}
    strokes: dict[int | None, list[tuple[tuple[float, float], tuple[float, float]]]] = {}
    for merge in range(first, rows - 1):
        height, parts = tree[merge, 2], tree[merge, :2].astype(int).tolist()
        left, right = (places[part][0] for part in parts)
        places[rows + merge] = (left + right) / 2, height
        bar = (left, height), (right, height)
        strokes.setdefault(keys.get(tops[rows + merge]), []).append(bar)
        for part in parts:
            stem = places[part], (places[part][0], height)
            strokes.setdefault(keys.get(tops[part]), []).append(stem)
    marks: list[Mark] = []
    for key, lines in strokes.items():
        ink = Tone.MUTED if key is None else colours.markers[key].ink
        marks.append(Line(*segments(*zip(*lines, strict=True)), ink, width=1.4, pairs=True))
    heights = np.append(tree[::-1, 2], 0)
    most = min(MOST_CLUSTERS, 1 + int(np.count_nonzero(heights)))
    cut = plural("{count:,} cluster", "{count:,} clusters", count)
    bounds = _level(heights, most), float(heights[0])
    marks.append(Threshold(_level(heights, count), cut, bounds))

    def describe(leaf: int) -> list[Text]:
        node = leaves[leaf]
        cluster = named_value(
            in_context("one of them", "Cluster"), colours.legend[keys[tops[node]]].text
        )
        if node < rows:
            return [short_row_title(fit, int(positions[node])), cluster]
        return [plural("{count:,} row", "{count:,} rows", int(tree[node - rows, 3])), cluster]

    top_only = message("The top {leaves} branches.", leaves=len(leaves)) if first else None
    return Chart(
        message("Dendrogram"),
        Axis("", (-1, (1 + ROOM_FOR_THE_CUT) * len(leaves)), ()),
        Axis(message("Ward’s distance"), (-0.04 * heights[0], 1.1 * heights[0])),
        marks,
        [replace(key, group=None) for key in colours.legend],
        caption_of(top_only, clusters.remark),
        targets=Targets(np.arange(float(len(leaves))), None, describe),
        id="dendrogram",
    )


def _leaves(tree: Floats, first: int) -> list[int]:
    """From left to right, with what merged before the merge `first` as one leaf."""
    rows, leaves = len(tree) + 1, []
    waiting = [2 * rows - 2]
    while waiting:
        if (node := waiting.pop()) < rows + first:
            leaves.append(node)
        else:
            waiting += tree[node - rows, 1::-1].astype(int).tolist()
    return leaves


def _level(heights: Floats, count: int) -> float:
    """Midway between the merges that leave `count` clusters. The highest comes first."""
    return float(heights[count - 2] + heights[count - 1]) / 2


def profiles_chart(study: Study, progress: Progress) -> Chart:
    found = profiles_of(study.fit, Clustering.of(study), progress=progress)
    count = min(len(found.sizes), MOST_PROFILES)
    in_turn = zip_longest(*(found.telling(cluster).tolist() for cluster in range(count)))
    columns = [*dict.fromkeys(c for each in in_turn for c in each if c is not None)]
    columns = columns[:MOST_VARIABLES]
    columns.sort(key=lambda column: int(np.argmax(found.distances[:count, column])))
    distances, all_names = found.distances[:count, columns].T, study.shown_names
    names = [all_names[column] for column in columns]
    style, label = GroupStyle.of(study.plan.style), cluster_column(study.fit)
    clusters = [style.group_name(label, str(cluster + 1)) for cluster in range(count)]

    def describe(row: int, cluster: int) -> list[Text]:
        means = message(
            "Mean {mean:.4g}, against {overall:.4g} overall",
            mean=float(found.means[cluster, columns[row]]),
            overall=float(found.overall[columns[row]]),
        )
        return [
            shortened(names[row]),
            named_value(in_context("one of them", "Cluster"), clusters[cluster]),
            means,
        ]

    texts = [[written(value, ".1f") for value in line] for line in distances]
    shades = np.clip(distances / DEEPEST_DISTANCE, -1, 1)
    chart = heat_map(message("Cluster profiles"), shades, names, clusters, describe, texts)
    part = message(
        "The {shown} largest of {clusters} clusters.", shown=count, clusters=len(found.sizes)
    )
    return replace(
        chart,
        x=replace(chart.x, title=in_context("one of them", "Cluster")),
        caption=caption_of(
            message("Standard deviations from the overall mean."),
            part if count < len(found.sizes) else None,
        ),
        id="cluster-profiles",
    )
