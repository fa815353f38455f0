"""`pcagui.PCA`: the engine behind scikit-learn's estimator interface."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from numbers import Integral, Real
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pcagui.arrays import (
    Columns,
    as_frame,
    as_matrix,
    columns_of,
    naming_gaps,
    require_same_columns,
)
from pcagui.core.basics import Floats
from pcagui.core.fitting import Solver, fit_model
from pcagui.core.model import LinearModel, check_keep
from pcagui.core.moments import require_finite
from pcagui.core.scaling import Scale
from pcagui.core.solvers.spectrum import Keep

_PARAMETERS = ("n_components", "scale", "solver", "whiten", "random_state")
_OUTPUTS = ("default", "pandas", "polars")
_Choice = TypeVar("_Choice", bound=StrEnum)


class NotFittedError(ValueError, AttributeError):
    """Both kinds of error, as scikit-learn's is."""


class PCA:
    """Principal component analysis.

    `n_components` is a count, a share of the variance in (0, 1], or None for the rank.
    `scale` is "none", "unit", "pareto" or "range". `solver` is "auto", "eigh", "svd",
    "randomized" or "gradient"; `random_state` seeds the last two. With `whiten`, every
    component's scores have variance 1.

    X is an array, or a pandas or polars frame. After a fit on a frame, another frame must have
    the same columns in the same order; an array is taken by position.
    """

    def __init__(
        self,
        n_components: int | float | None = None,
        *,
        scale: str = "none",
        solver: str = "auto",
        whiten: bool = False,
        random_state: int | None = 0,
    ) -> None:
        self.n_components = n_components
        self.scale = scale
        self.solver = solver
        self.whiten = whiten
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the components of X, which has one row for each sample. `y` is ignored."""
        self._fit(as_matrix(X), columns_of(X))
        return self

    def transform(self, X: ArrayLike) -> Any:
        """The scores of the rows of X: an array, unless `set_output` asked for a frame."""
        model = self._fitted()
        require_same_columns(columns_of(X), self._columns)
        return self._scores(_as_rows(X, len(model.mean)), X)

    def fit_transform(self, X: ArrayLike, y: object = None) -> Any:
        values = as_matrix(X)
        self._fit(values, columns_of(X))
        return self._scores(values, X)

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """The rows, in the original units, that the scores X stand for."""
        model = self._fitted()
        scores = _as_rows(X, len(model))
        return model.rebuild(scores * model.deviations if self.whiten else scores)

    def get_feature_names_out(
        self, input_features: Iterable[str] | None = None
    ) -> NDArray[np.object_]:
        """PC1, PC2, and so on. `input_features` is only checked against the fitted columns."""
        model = self._fitted()
        if input_features is not None:
            given = list(input_features)
            if given != list(getattr(self, "feature_names_in_", given)):
                raise ValueError("input_features is not equal to feature_names_in_.")
            if len(given) != self.n_features_in_:
                raise ValueError(
                    "input_features should have length equal to the number of features, "
                    f"{self.n_features_in_}, not {len(given)}."
                )
        return np.array([f"PC{k + 1}" for k in range(len(model))], dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Give scores as a "pandas" or "polars" frame, or as the "default" array."""
        if transform is not None:
            if transform not in _OUTPUTS:
                raise ValueError(
                    f"transform must be one of {', '.join(_OUTPUTS)}, not {transform!r}."
                )
            # scikit-learn's `clone` copies the attribute of this name.
            self._sklearn_output_config = {"transform": transform}
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PARAMETERS}

    def set_params(self, **params: Any) -> Self:
        if unknown := sorted(params.keys() - set(_PARAMETERS)):
            raise ValueError(f"PCA has no parameter {unknown[0]!r}: it has {_PARAMETERS}.")
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = PCA().get_params()
        changed = (f"{k}={v!r}" for k, v in self.get_params().items() if v != defaults[k])
        return f"PCA({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(
            estimator_type=None,
            target_tags=TargetTags(required=False),
            transformer_tags=TransformerTags(),
        )

    def _fit(self, values: Floats, columns: Columns) -> None:
        keep = _as_keep(self.n_components)
        check_keep(keep, values.shape)
        scale, solver = _choice(Scale, "scale", self.scale), _choice(Solver, "solver", self.solver)
        with naming_gaps(values, columns):
            model = fit_model(
                values,
                scale=scale,
                solver=solver,
                goals=(keep,),
                leading=keep if isinstance(keep, int) else None,
                seed=self.random_state,
            )
        self._model = model = model.leading(model.count_for(keep))
        self._columns = columns
        self.components_ = model.components
        self.explained_variance_ = model.variances
        self.explained_variance_ratio_ = model.ratios
        self.singular_values_ = model.deviations * np.sqrt(len(values) - 1)
        self.mean_ = model.mean
        self.n_components_ = len(model)
        self.n_features_in_ = values.shape[1]
        if columns and all(isinstance(name, str) for name in columns):
            self.feature_names_in_ = np.array(columns, dtype=object)
        else:
            vars(self).pop("feature_names_in_", None)

    def _scores(self, values: Floats, source: ArrayLike) -> Any:
        scores = self._model.scores(values, whiten=self.whiten)
        if (output := self._output()) == "default":
            return scores
        return as_frame(scores, output, list(self.get_feature_names_out()), source)

    def _output(self) -> str:
        """What `set_output` chose, or else scikit-learn's own setting, if it is loaded."""
        if hasattr(self, "_sklearn_output_config"):
            return self._sklearn_output_config["transform"]
        sklearn = sys.modules.get("sklearn")
        return sklearn.get_config()["transform_output"] if sklearn else "default"

    def _fitted(self) -> LinearModel:
        if not hasattr(self, "_model"):
            raise NotFittedError("This PCA is not fitted yet: call fit first.")
        return self._model


def _as_rows(data: ArrayLike, columns: int) -> Floats:
    values = as_matrix(data)
    if values.shape[1] != columns:
        raise ValueError(
            f"X has {values.shape[1]} features, but PCA is expecting {columns} features as input."
        )
    with naming_gaps(values, columns_of(data)):
        require_finite(values)
    return values


def _as_keep(n_components: object) -> Keep:
    if n_components is None:
        return 1.0
    if isinstance(n_components, bool) or not isinstance(n_components, Real):
        raise ValueError(f"n_components must be a count, a share or None, not {n_components!r}.")
    return int(n_components) if isinstance(n_components, Integral) else float(n_components)


def _choice(choices: type[_Choice], parameter: str, value: str) -> _Choice:
    try:
        return choices(value)
    except ValueError:
        raise ValueError(
            f"{parameter} must be one of {', '.join(choices)}, not {value!r}."
        ) from None
