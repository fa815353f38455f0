"""What `fit` prints: a short variance table, or one JSON object."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from pcagui.core.model import LinearModel
from pcagui.results.evaluation import Evaluation
from pcagui.study.analysis import Analysis
from pcagui.text.message import plural, tr
from pcagui.text.notes import Note
from pcagui.text.wording import component_name

PRINTED_COMPONENTS = 20


def evaluation_json(evaluation: Evaluation | None) -> dict[str, object]:
    if evaluation is None:
        return {}
    return {
        "evaluation": {
            "n_test": evaluation.tested,
            "correct_without_pca": evaluation.correct_unreduced,
            "correct": evaluation.correct.tolist(),
        }
    }


def as_json(analysis: Analysis, notes: Sequence[Note]) -> dict[str, object]:
    model = analysis.fit.model
    linear = model if isinstance(model, LinearModel) else None
    return {
        "n_samples": analysis.fit.analysed_rows,
        "feature_names": analysis.fit.names,
        "n_components": analysis.count,
        "explained_variance": model.variances.tolist(),
        "explained_variance_ratio": model.ratios.tolist(),
        "components": analysis.kept.linear.components.tolist() if linear else [],
        "reconstruction_rmse": linear.reconstruction_error(analysis.count) if linear else None,
        "solver": model.solver,
        "notes": [str(note) for note in notes],
    }


def as_text(analysis: Analysis) -> str:
    model = analysis.fit.model
    rows, columns = analysis.fit.analysed_rows, len(model.mean)
    share = tr("share")
    share_width = max(9, _width(share) + 2)
    lines = [
        tr(
            "{rows}, {columns}",
            rows=plural("{count:,} row", "{count:,} rows", rows),
            columns=plural("{count:,} column", "{count:,} columns", columns),
        ),
        " " * 8
        + _right(tr("variance"), 12)
        + _right(share, share_width)
        + _right(tr("cumulative"), 12),
    ]
    shown = min(len(model), max(10, analysis.count + 2), PRINTED_COMPONENTS)
    for index, cumulative in enumerate(model.ratios[:shown].cumsum()):
        mark = "  " + tr("kept") if index < analysis.count else ""
        lines.append(
            f"{component_name(index):8}{model.variances[index]:12.6g}"
            f"{model.ratios[index]:{share_width}.2%}{cumulative:12.2%}{mark}"
        )
    if shown < len(model):
        lines.append(tr("and {rest:,} more", rest=len(model) - shown))
    return "\n".join([*lines, str(analysis.summary)])


def _width(text: str) -> int:
    """In a terminal, where a Chinese character takes two columns."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def _right(text: str, width: int) -> str:
    return " " * (width - _width(text)) + text
