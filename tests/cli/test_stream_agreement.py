"""A table gives the same answer streamed as whole, or the stream is refused."""

import contextlib
import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from pcagui.cli import main
from pcagui.files.reading.rows import body
from pcagui.files.reading.structure import layout
from pcagui.study import streaming

ROWS = 150
ANSWERS = ["Disagree", "Agree", "Strongly agree", "Neutral"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(body, "CHUNK_BYTES", 2**9)
        patch.chdir(place := tmp_path_factory.mktemp("agreement"))
        yield place


def fit(way):
    with (
        contextlib.redirect_stdout(out := io.StringIO()),
        contextlib.redirect_stderr(out2 := io.StringIO()),
    ):
        status = main(["fit", "t.csv", way, "--json", "--components=1", f"--scores={way[2:]}"])
    return json.loads(out.getvalue()) if status == 0 else out2.getvalue()


def assert_agreement(may_refuse=True):
    whole, streamed = fit("--no-stream"), fit("--stream")
    if isinstance(streamed, str):
        assert may_refuse, streamed
        return
    assert isinstance(whole, dict), whole
    for key in "n_samples", "feature_names":
        assert streamed[key] == whole[key]
    assert_allclose(streamed["explained_variance"][0], whole["explained_variance"][0], rtol=1e-8)
    scores = [pd.read_csv(name, dtype=str) for name in ("stream", "no-stream")]
    assert_allclose(*(each.pop("PC1").astype(float) for each in scores), rtol=1e-6, atol=1e-6)
    pd.testing.assert_frame_equal(*scores)


# Each is a name, the cell of an early row, and that of a late one.
COLUMNS = [
    ("class", lambda i: i // 4, lambda i: i // 4),
    ("class", lambda i: i % 3, lambda i: i % 3 + 0.5),
    ("n", lambda i: i + 1, lambda i: 7 * i),
    ("id", lambda i: i + 1, lambda i: i % 9),
    ("id", lambda i: i + 1, lambda i: i + 0.25),
    ("time", lambda i: 10**9 + i, lambda i: 10**9 - i),
    ("name", lambda i: f"s{i}", lambda i: "same"),
    ("name", lambda i: f"s{i}", lambda i: f"s{i}"),
    ("", lambda i: "" if i % 7 else i, lambda i: i % 11),
    ("", lambda i: i % 11, lambda i: ""),
    ("dose", lambda i: f"{i % 9}.5 mg", lambda i: f"{i % 9}.5 g"),
    ("dose", lambda i: f"{i % 9}.5 mg", lambda i: i % 9),
    ("flagged", lambda i: i % 9, lambda i: f"{i % 9}.5 p"),
    ("ticked", lambda i: i % 4 + 1, lambda i: f'"{i % 2 + 1},{i % 3 // 2 + 3}"'),
    ("q1", lambda i: ANSWERS[i % 3], lambda i: ANSWERS[i % 4]),
    ("q2", lambda i: ANSWERS[i % 2], lambda i: ANSWERS[i % 3]),
    ("word", lambda i: i % 5, lambda i: "lost"),
    ("grade", lambda i: ["good", "average"][i % 2], lambda i: "good"),
]
LINES = [
    "",
    ",,",
    "# remark",
    "North",
    "Source: us",
    "Total,9,9,9",
    "average,1,1,1",
    '5" pipe,1,2',
    '"',
]


def write(folder, columns, turn):
    values = np.random.default_rng(0).normal(size=(ROWS, 2)).round(3)
    named = sorted(columns, key=lambda column: not column[0])
    first, rest = named[:1] if named and named[0][0] else [], named[bool(named and named[0][0]) :]
    lines = [",".join([*(c[0] for c in first), "a", "b", *(c[0] for c in rest)])]
    for i, row in enumerate(values):
        cells = [
            [str((early if i < turn else late)(i)) for _, early, late in p] for p in (first, rest)
        ]
        lines.append(",".join([*cells[0], *map(str, row), *cells[1]]))
    (folder / "t.csv").write_text("\n".join([*lines, ""]))
    return lines


@given(
    st.lists(st.sampled_from(COLUMNS), max_size=3),
    st.integers(30, ROWS),
    st.lists(st.tuples(st.integers(1, ROWS + 1), st.sampled_from(LINES)), max_size=2),
    st.lists(st.sampled_from(LINES[:7]), max_size=3),
    st.sampled_from([1, 40]),
)
def test_streamed_and_whole_agree(folder, columns, turn, inserted, footer, repeats):
    lines = write(folder, columns, turn)
    for place, line in inserted:
        lines.insert(place, line)
    (folder / "t.csv").write_text("\n".join([*lines, *footer * repeats, ""]))
    assert_agreement()


@pytest.mark.parametrize("column", [*COLUMNS[:10], COLUMNS[12]], ids=lambda column: column[0])
def test_a_role_that_later_rows_overturn_is_put_right(folder, column):
    write(folder, [column], turn=40)
    assert_agreement(may_refuse=False)


@pytest.mark.parametrize("name", ["sample", "tumour type"])
def test_words_among_ids_count_the_same_on_any_line(folder, monkeypatch, name):
    monkeypatch.setattr(layout, "SAMPLE_LINES", 20)
    notes = []
    for place in 0, 25, 120:
        cells = [str(row + 1 if name == "sample" else row % 3) for row in range(ROWS)]
        cells[place : place + 2] = "QC", "12a"
        write(folder, [(name, cells.__getitem__, None)], ROWS)
        assert_agreement(may_refuse=False)
        assert list(pd.read_csv("stream", dtype=str)[name]) == cells
        notes.append([fit(way)["notes"] for way in ("--no-stream", "--stream")])
    assert notes[0] == notes[1] == notes[2]


def test_notes_below_the_table_may_fill_batches(folder):
    lines = [*write(folder, [], ROWS), "", *(f"Note {i}: see above," for i in range(200))]
    (folder / "t.csv").write_text("\n".join(lines))
    assert_agreement(may_refuse=False)


def test_subtotals_are_refused(folder):
    blocks = np.random.default_rng(0).integers(10, 99, (30, 5, 3))
    rows = np.concatenate([blocks, blocks.sum(axis=1, keepdims=True)], axis=1).reshape(-1, 3)
    np.savetxt(folder / "t.csv", rows, "%d", ",", header="a,b,c", comments="")
    assert fit("--no-stream")["n_samples"] == 150
    assert "Line 7 holds the sums" in fit("--stream")


def test_a_file_that_is_replaced_between_passes_is_refused(folder, monkeypatch):
    def fit_and_replace(*arguments):
        (folder / "t.csv").write_text("\n".join([lines[0], *lines[:0:-1], ""]))
        return solve(*arguments)

    lines, solve = write(folder, [], ROWS), streaming.fit_moments
    monkeypatch.setattr(streaming, "fit_moments", fit_and_replace)
    (folder / "stream").unlink(missing_ok=True)
    assert "changed while it was being read" in fit("--stream")
    assert not (folder / "stream").exists()
