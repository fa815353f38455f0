import gzip
import io
import json
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import low_rank
from sklearn.decomposition import PCA as Oracle

import pcagui
from pcagui.cli import main
from pcagui.core.running_moments import RunningMoments

ROWS = 600


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command line, with batches of a few dozen rows."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pcagui.files.reading.rows.body.CHUNK_BYTES", 2**9)
    monkeypatch.setattr("pcagui.files.reading.formats.parquet.BATCH_CELLS", 2**9)

    def command(words, status=0):
        assert main(words.split()) == status
        return capsys.readouterr()

    return command


def table(gaps=True):
    frame = pd.DataFrame(np.exp(0.3 * low_rank(ROWS, 5, 3, 0.2)).round(5), columns=list("abcde"))
    frame["e"] += np.arange(ROWS) / 100  # The batches' means differ.
    frame["same"], frame["kind"] = 0.1, np.resize(["x", "y", "=z"], ROWS)
    if gaps:
        frame.loc[[300, 301, 599], ["b", "same"]] = np.nan
    return frame


def write(frame, name):
    if name.endswith("parquet"):
        import polars

        polars.DataFrame({c: frame[c].tolist() for c in frame}).write_parquet(name)
    else:
        text = f"A title\n\n{frame.to_csv(index=False, sep=';', decimal=',')}\nSource: a test\n"
        with (gzip.open if name.endswith("gz") else open)(name, "wt") as file:
            file.write(text)


@pytest.mark.parametrize("name", ["t.csv", "t.csv.gz", "t.parquet"])
@pytest.mark.parametrize(
    "options",
    [
        "--scale range --whiten --flip 2",
        "--missing drop --scale unit",
        "--log log10 --normalise snv",
    ],
)
def test_a_stream_gives_what_memory_gives(run, name, options):
    write(table(), name)
    files = "--scores {0}s --reconstruction {0}r --correlations {0}c"
    held, streamed = (
        json.loads(run(f"fit {name} --json {options} --{way} {files.format(way)}").out)
        for way in ("no-stream", "stream")
    )
    assert "streamed" in " ".join(streamed["notes"])
    for key in "n_samples", "explained_variance", "components":
        assert_allclose(streamed[key], held[key], rtol=1e-8, atol=1e-10)
    for file in "src":
        pd.testing.assert_frame_equal(pd.read_csv(f"stream{file}"), pd.read_csv(f"no-stream{file}"))


def test_an_offset_costs_no_digits(run):
    values = (low_rank(ROWS, 3, 3, 0.1) + 1.7e9).round(3)
    pd.DataFrame(values, columns=list("abc")).to_csv("t.csv", index=False)
    found = json.loads(run("fit t.csv --stream --json").out)["explained_variance"]
    assert_allclose(found, Oracle(svd_solver="full").fit(values - 1.7e9).explained_variance_, 1e-9)


@pytest.mark.parametrize(("noise", "rank", "doubted"), [(0, 3, False), (1e-5, 4, True)])
def test_collinear_columns_give_no_false_component(run, noise, rank, doubted):
    pd.DataFrame(low_rank(ROWS, 4, 3, noise), columns=list("abcd")).to_csv("t.csv", index=False)
    result = run("fit t.csv --stream --json")
    assert len(json.loads(result.out)["explained_variance"]) == rank
    assert ("nearly collinear, so streaming gives PC4" in result.err) == doubted


def test_transform_streams_too(run):
    write(table(gaps=False), "old.csv")
    write(table().iloc[:, ::-1], "new.csv")
    run("fit old.csv --missing drop --components 2 --save p")
    for way in "stream", "no-stream":
        run(f"transform p new.csv --{way} --diagnostics {way}")
    pd.testing.assert_frame_equal(pd.read_csv("stream"), pd.read_csv("no-stream"))
    assert pd.read_csv("stream")["row"].iloc[-1] == ROWS - 1


@pytest.mark.parametrize(
    ("late", "options", "cause"),
    [
        (
            "1;2;\n",
            "--missing iterative --rules r",
            "--missing iterative and --rules cannot stream",
        ),
        ("1;2;3\n", "", "“c” has no values until line 4002"),
        ("1;2;x\n", "", "“c” has no values until line 4002"),
        ("1,5;2;\n", "", "--decimal"),
        ("1;inf;\n", "", "infinite on line 4002"),
        ("1;2;3;4;5\n", "", "Line 4002 has 5 cells"),
    ],
)
def test_a_late_surprise_is_refused_and_leaves_no_file(run, tmp_path, late, options, cause):
    rows = "1;2;\n3;5;\n" * 2000
    (tmp_path / "t.csv").write_text(f"a;b;c\n{rows}{late}{rows}")
    assert cause in run(f"fit t.csv --stream --scores s {options}", status=2).err
    assert [each.name for each in tmp_path.iterdir()] == ["t.csv"]


def test_a_sample_is_even_and_knows_its_rows(run):
    write(frame := table(gaps=False), "t.csv")
    sample = pcagui.read_table("t.csv", sample=100)
    rows = np.array(sample.labels["row"], int) - 1
    assert_allclose(sample.values, frame.iloc[rows, :-1])
    assert sample.labels["kind"] == frame["kind"][rows].tolist()
    assert len(set(rows)) == 100
    assert np.histogram(rows, 4, (0, ROWS))[0].min() > 12
    assert "100 of the 600 rows" in sample.notes[0]


def test_a_terminal_sees_progress(run, monkeypatch):
    write(table(), "t.csv")
    monkeypatch.setattr("pcagui.cli.progress.QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", terminal := io.StringIO())
    terminal.isatty = lambda: True
    run("fit t.csv --stream")
    assert "% Measuring the columns" in terminal.getvalue()


@pytest.mark.parametrize("kind", [np.int8, np.float64])
def test_a_vast_table_is_refused_before_anything_is_allocated(kind):
    with pytest.raises(ValueError, match=r"would need about [\d,.]+ GB.* would work"):
        pcagui.PCA().fit(np.broadcast_to(kind(1), (10**6, 10**6)))


@pytest.mark.parametrize("gap", ["", ",2\n"])
def test_overflow_between_batches_is_refused(run, tmp_path, gap):
    (tmp_path / "t.csv").write_text(f"a,b\n{gap}" + "1e308,1\n" * 500 + "0,3\n" * 500)
    assert "cannot be streamed" in run("fit t.csv --stream", status=2).err


def test_overflow_between_constant_batches_is_refused():
    tally = RunningMoments(1)
    for value in 1e140, 0.0:
        tally.add(np.full((3, 1), value))
    with pytest.raises(ValueError, match="cannot be streamed"):
        _ = tally.moments


@pytest.mark.parametrize("way", ["--stream", "--sample 9999"])
def test_unnamed_sums_are_of_the_whole_file(run, way):
    frame = table(gaps=False)[list("abc")]
    sums = frame.sum().to_frame().T
    pd.concat([frame, sums]).to_csv("last.csv", index=False)
    assert json.loads(run(f"fit last.csv --json {way}").out)["n_samples"] == ROWS
    pd.concat([sums, frame]).to_csv("first.csv", index=False)
    assert "Line 2 holds the sums" in run(f"fit first.csv {way}", status=2).err
    run(f"fit first.csv {way} --keep-totals")


def test_a_running_index_is_still_one_in_a_sample(run):
    table(gaps=False)[list("abc")].rename_axis("t").to_csv("t.csv")
    assert pcagui.read_table("t.csv", sample=50).feature_names == list("abc")


def test_long_ids_in_only_some_batches_keep_their_digits(run):
    ids = [2**60 + row if row > 300 else row for row in range(ROWS)]
    write(table().assign(id=ids), "t.parquet")
    assert pcagui.read_table("t.parquet", sample=ROWS).labels["id"] == list(map(str, ids))


@pytest.mark.parametrize(("early", "late"), [("7", "x"), ("x", "7")])
def test_a_column_that_changes_its_nature_is_refused(run, tmp_path, early, late):
    rows = "1,2,{0}\n3,5,{0}\n"
    (tmp_path / "t.csv").write_text("a,b,c\n" + rows.format(early) * 600 + rows.format(late) * 900)
    assert "“c” holds mostly" in run("fit t.csv --stream", status=2).err
    run("fit t.csv --stream --label c")


def test_a_late_unnamed_column_can_be_given_its_role(run, tmp_path):
    (tmp_path / "t.csv").write_text("1,,2\n3,,5\n" * 600 + "1,4,2\n3,6,5\n")
    assert "“V2” has no values" in run("fit t.csv --stream", status=2).err
    assert "V2" in json.loads(run("fit t.csv --stream --json --use V2").out)["feature_names"]


def test_another_unit_in_a_later_batch_is_refused(run):
    doses = [f"{row % 7}.5 {'mg' if row < 400 else 'g'}" for row in range(ROWS)]
    write(table().assign(dose=doses), "t.parquet")
    assert "“dose” is in “g” here" in run("fit t.parquet --stream", status=2).err


def test_a_unit_may_come_after_batches_of_gaps(run):
    doses = [f"{row % 7}.5 mg" if row > 200 else "NA" for row in range(ROWS)]
    write(table().assign(dose=doses), "t.parquet")
    assert "without its unit, “mg”" in run("fit t.parquet --stream --use dose").err
