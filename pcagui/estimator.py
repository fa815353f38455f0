"""`pcagui.PCA`: the engine behind scikit-learn's estimator interface."""

import sys
import warnings
from collections.abc import Iterable
from enum import StrEnum
from functools import partial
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
from pcagui.core.basics import Floats, silent
from pcagui.core.fitting import Solver, check_size, fit_model, fit_moments
from pcagui.core.model import LinearModel, check_keep
from pcagui.core.moments import require_finite
from pcagui.core.running_moments import RunningMoments
from pcagui.core.scaling import Scale
from pcagui.core.solvers.spectrum import Keep
from pcagui.dask_arrays import is_dask_array, map_rows, measure_blocks, width_of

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
    the same columns in the same order; an array is taken by position. A Dask array is fitted on
    the current scheduler, and its scores are a lazy Dask array.
    """

    _columns: Columns
    _moments: RunningMoments | None
    """Of the rows that `partial_fit` has been given."""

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
        if is_dask_array(X):
            keep, scale, _ = self._settings()
            check_keep(keep, (sys.maxsize, width_of(X)))
            moments = measure_blocks(X)
            check_keep(keep, (moments.rows, width_of(X)))
            self._adopt(fit_moments(moments, scale, silent), keep, None)
        else:
            self._fit(as_matrix(X), columns_of(X))
        return self

    def partial_fit(self, X: ArrayLike, y: object = None) -> Self:
        """Add the rows of X to those of the earlier calls, and fit them all exactly.

        There is a model as soon as the rows allow one. A batch that is refused is not added.
        """
        keep, scale, _ = self._settings()
        earlier: RunningMoments | None = getattr(self, "_moments", None)
        columns = self._columns if earlier else columns_of(X)
        require_same_columns(columns_of(X), columns)
        moments = _with_batch(earlier, X)
        check_keep(keep, (sys.maxsize, len(moments.ranges)))
        has_enough = moments.rows > (keep if isinstance(keep, int) else 1)
        model = None
        if has_enough and not moments.moments.constant.all():
            model = fit_moments(moments, scale, silent)
        if earlier is None and hasattr(self, "_model"):
            warnings.warn("partial_fit starts afresh, without the rows given to fit.", stacklevel=2)
        for name in [name for name in vars(self) if name.endswith("_") or name == "_model"]:
            delattr(self, name)
        if model:
            self._adopt(model, keep, columns)
        self._moments, self._columns = moments, columns
        return self

    def transform(self, X: ArrayLike) -> Any:
        """The scores of the rows of X: an array, unless `set_output` asked for a frame."""
        model = self._fitted()
        require_same_columns(columns_of(X), self._columns)
        if is_dask_array(X):
            _require_width(width_of(X), len(model.mean))
            return map_rows(partial(model.scores, whiten=self.whiten), X, len(model))
        return self._scores(_as_rows(X, len(model.mean)), X)

    def fit_transform(self, X: ArrayLike, y: object = None) -> Any:
        if is_dask_array(X):
            return self.fit(X).transform(X)
        values = as_matrix(X)
        self._fit(values, columns_of(X))
        return self._scores(values, X)

    def inverse_transform(self, X: ArrayLike) -> Any:
        """The rows, in the original units, that the scores X stand for."""
        model = self._fitted()
        if is_dask_array(X):
            _require_width(width_of(X), len(model))
            return map_rows(partial(_rebuilt, model, self.whiten), X, len(model.mean))
        return _rebuilt(model, self.whiten, _as_rows(X, len(model)))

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

    def _settings(self) -> tuple[Keep, Scale, Solver]:
        keep = _as_keep(self.n_components)
        return keep, _choice(Scale, "scale", self.scale), _choice(Solver, "solver", self.solver)

    def _fit(self, values: Floats, columns: Columns) -> None:
        keep, scale, solver = self._settings()
        check_keep(keep, values.shape)
        with naming_gaps(values, columns):
            model = fit_model(
                values,
                scale=scale,
                solver=solver,
                goals=(keep,),
                leading=keep if isinstance(keep, int) else None,
                seed=self.random_state,
            )
        self._adopt(model, keep, columns)

    def _adopt(self, model: LinearModel, keep: Keep, columns: Columns) -> None:
        self._model = model = model.leading(model.count_for(keep))
        self._columns = columns
        self._moments = None
        self.components_ = model.components
        self.explained_variance_ = model.variances
        self.explained_variance_ratio_ = model.ratios
        self.singular_values_ = model.deviations * np.sqrt(model.n_samples - 1)
        self.mean_ = model.mean
        self.n_components_ = len(model)
        self.n_features_in_ = len(model.mean)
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
            if hasattr(self, "_moments"):
                raise NotFittedError(
                    "This PCA is not fitted yet: partial_fit needs more rows that differ."
                )
            raise NotFittedError("This PCA is not fitted yet: call fit first.")
        return self._model


def _with_batch(earlier: RunningMoments | None, data: ArrayLike) -> RunningMoments:
    values = None if is_dask_array(data) else as_matrix(data)
    width = width_of(data) if values is None else values.shape[1]
    check_size(width, width, copies=0)
    moments = RunningMoments(width)
    if earlier:
        _require_width(width, len(earlier.ranges))
        moments.absorb(earlier)
    if values is None:
        moments.absorb(measure_blocks(data))
    else:
        with naming_gaps(values, columns_of(data)):
            moments.add(values)
    return moments


def _rebuilt(model: LinearModel, whitened: bool, scores: Floats) -> Floats:
    return model.rebuild(scores * model.deviations if whitened else scores)


def _require_width(given: int, wanted: int) -> None:
    if given != wanted:
        raise ValueError(
            f"X has {given} features, but PCA is expecting {wanted} features as input."
        )


def _as_rows(data: ArrayLike, columns: int) -> Floats:
    values = as_matrix(data)
    _require_width(values.shape[1], columns)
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
