"""What format 2 has stored must be read for ever. A new setting needs no entry until a release."""

import json
from dataclasses import fields

import numpy as np
import pytest

from pcagui.data.settings import settings_of
from pcagui.files.projects import schema_2
from pcagui.files.projects.choices import Choices

STORED = {
    "recipe": {
        "scale": ["none", "unit", "pareto", "range"],
        "missing": ["mean", "drop", "iterative"],
        "log": ["none", "log10", "log10+1"],
        "normalise": ["none", "sum", "snv"],
        "solver": ["auto", "eigh", "svd", "randomized", "gradient"],
        "seed": [7],
        "steps": [["snv", "sum:100"]],
    },
    "cut": {"keep": [2, 0.9], "flips": [[0, 2]], "whiten": [True], "rule": ["kaiser"]},
    "view": {
        "columns": [["a", "b"]],
        "components": [[1, 2]],
        "current": [1],
        "colour": ["a", None],
        "hidden_layers": [["axes", "data", "rebuilt", "residuals"]],
        "image_shape": [[2, 3], None],
        "row": [4, None],
        "shape": ["a", None],
        "hidden_groups": [[["a", "b"]]],
        "ellipses": ["none", "data", "mean"],
        "row_names": [True],
        "arrows": [3],
        "supplementary": [False],
        "loadings": ["eigenvectors", "scaled", "correlations", None],
        "loading_style": ["bars", "curves", "images", None],
        "space": [["a", "b", "c"], None],
        "turn": [[1.5, 2.5]],
        "confidence": [0.99],
        "evaluated": ["a", None],
        "colour_by": ["cos2", "contribution", "t2", "q", "cluster", None],
        "pages": [
            [
                {
                    "captioned": False,
                    "columns": 2,
                    "dpi": 300.0,
                    "height": None,
                    "slots": [{"chart": "scores", "colour": "a", "components": [2, 3]}],
                    "titled": True,
                    "width": 85.0,
                }
            ]
        ],
    },
    "style": {
        "font_size": [8.5],
        "axis_width": [0.5],
        "palette": ["standard", "colour-blind", "muted", "grey"],
        "group_colours": [[["a", "#123456"]]],
        "group_shapes": [[["a", "star"]]],
        "ranges": [[["a", [None, 2.5]]]],
    },
}


def stored(row_sets=None, **groups):
    return schema_2.Choices(**{group: {} for group in STORED} | groups, row_sets=row_sets or {})


@pytest.mark.parametrize("group", STORED)
def test_each_key_and_value_is_read_and_written_again(group):
    for key, values in STORED[group].items():
        for value in values:
            written = getattr(Choices.read(stored(**{group: {key: value}})).stored(), group)
            assert json.dumps(written[key], sort_keys=True) == json.dumps(value)


def test_sets_of_rows_have_their_keys():
    choices = Choices.read(stored({"excluded": np.array([1]), "selection": np.array([2, 3])}))
    assert (len(choices.recipe.excluded), len(choices.view.selection)) == (1, 2)
    with pytest.raises(ValueError, match="hidden"):
        Choices.read(stored({"hidden": np.array([1])}))


@pytest.mark.parametrize("group", fields(Choices)[:-1], ids=lambda group: group.name)
def test_every_field_is_a_setting_and_so_is_stored(group):
    assert list(settings_of(group.type)) == [field.name for field in fields(group.type)]
