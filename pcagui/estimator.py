"""`pcagui.PCA`: the engine behind scikit-learn's estimator interface."""

from enum import StrEnum
from numbers import Integral, Real
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from pcagui.core.basics import Floats, InputError
from pcagui.core.fitting import Solver, fit_model
from pcagui.core.model import Model, check_keep
from pcagui.core.moments import require_finite
from pcagui.core.scaling import Scale
from pcagui.core.solvers.spectrum import Keep

_PARAMETERS = ("n_components", "scale", "solver", "whiten", "random_state")
_Choice = TypeVar("_Choice", bound=StrEnum)


class NotFittedError(InputError, AttributeError):
    """Both kinds of error, as scikit-learn's is."""


class PCA:
    """Principal component analysis.

    `n_components` is a count, a share of the variance in (0, 1], or None for the rank.
    `scale` is "none", "unit", "pareto" or "range". `solver` is "auto", "eigh", "svd",
    "randomized" or "gradient"; `random_state` seeds the last two. With `whiten`, every
    component's scores have variance 1.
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
        values, keep = _as_matrix(X), _as_keep(self.n_components)
        check_keep(keep, values.shape)
        model = fit_model(
            values,
            scale=_choice(Scale, "scale", self.scale),
            solver=_choice(Solver, "solver", self.solver),
            goals=(keep,),
            seed=self.random_state,
        )
        self._model = model = model.leading(model.count_for(keep))
        self.components_ = model.components
        self.explained_variance_ = model.variances
        self.explained_variance_ratio_ = model.ratios
        self.singular_values_ = model.deviations * np.sqrt(len(values) - 1)
        self.mean_ = model.mean
        self.n_components_ = len(model)
        self.n_features_in_ = values.shape[1]
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """The scores of the rows of X."""
        model = self._fitted()
        return model.scores(_as_rows(X, len(model.mean)), whiten=self.whiten)

    def fit_transform(self, X: ArrayLike, y: object = None) -> Floats:
        values = _as_matrix(X)
        return self.fit(values)._fitted().scores(values, whiten=self.whiten)

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """The rows, in the original units, that the scores X stand for."""
        model = self._fitted()
        scores = _as_rows(X, len(model))
        return model.rebuild(scores * model.deviations if self.whiten else scores)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PARAMETERS}

    def set_params(self, **params: Any) -> Self:
        if unknown := sorted(params.keys() - set(_PARAMETERS)):
            raise InputError(f"PCA has no parameter {unknown[0]!r}: it has {_PARAMETERS}.")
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

    def _fitted(self) -> Model:
        if not hasattr(self, "_model"):
            raise NotFittedError("This PCA is not fitted yet: call fit first.")
        return self._model


def _as_matrix(data: ArrayLike) -> Floats:
    if hasattr(data, "toarray"):
        raise InputError("Sparse input is not supported: pass X.toarray().")
    if np.ma.is_masked(data):
        raise InputError("X has masked cells: fill them, or drop their rows.")
    try:
        array = np.asarray(data)
        if array.dtype.kind in "cmM":
            raise TypeError(f"{array.dtype} data not supported")
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"X must be a table of real numbers: {error}") from error
    if array.ndim != 2 or array.size == 0:
        raise InputError(f"X must be 2-D, with rows and columns, but its shape is {array.shape}.")
    return array


def _as_rows(data: ArrayLike, columns: int) -> Floats:
    values = _as_matrix(data)
    if values.shape[1] != columns:
        raise InputError(
            f"X has {values.shape[1]} features, but PCA is expecting {columns} features as input."
        )
    require_finite(values)
    return values


def _as_keep(n_components: object) -> Keep:
    if n_components is None:
        return 1.0
    if isinstance(n_components, bool) or not isinstance(n_components, Real):
        raise InputError(f"n_components must be a count, a share or None, not {n_components!r}.")
    return int(n_components) if isinstance(n_components, Integral) else float(n_components)


def _choice(choices: type[_Choice], parameter: str, value: str) -> _Choice:
    try:
        return choices(value)
    except ValueError:
        raise InputError(
            f"{parameter} must be one of {', '.join(choices)}, not {value!r}."
        ) from None
