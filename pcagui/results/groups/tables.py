"""The tables of this package, for the catalogue in `results/tables.py`."""

from pcagui.results.groups.associations import associations_methods, associations_table
from pcagui.results.groups.cluster_profiles import profiles_table
from pcagui.results.groups.clusters import clusters_methods
from pcagui.results.groups.permanova import permanova_methods, permanova_table
from pcagui.results.groups.regression import (
    predictions_table,
    regression_methods,
    validation_table,
)
from pcagui.results.groups.supplementary_tables import (
    categories_methods,
    categories_table,
    variables_methods,
    variables_table,
)
from pcagui.results.table_kind import OnDemand, TableKind
from pcagui.study.study import Study
from pcagui.text.message import message


def _regresses(study: Study) -> bool:
    return study.plan.cut.regressed is not None


GROUPS = message("Groups")
TABLES = {
    "associations": TableKind(
        associations_table,
        message("Groups: components against labels"),
        (GROUPS, message("Components against labels")),
        streams=False,
        on_demand=OnDemand(associations_methods, ("associations",)),
    ),
    "group-tests": TableKind(
        permanova_table,
        message("Groups: PERMANOVA"),
        (GROUPS, message("PERMANOVA")),
        streams=False,
        on_demand=OnDemand(permanova_methods),
    ),
    "supplementary": TableKind(
        variables_table,
        message("Supplementary variables"),
        (GROUPS, message("Supplementary variables")),
        streams=False,
        on_demand=OnDemand(variables_methods),
    ),
    "categories": TableKind(
        categories_table,
        message("Supplementary categories"),
        (GROUPS, message("Supplementary categories")),
        streams=False,
        on_demand=OnDemand(categories_methods),
    ),
    "clusters": TableKind(
        profiles_table,
        message("Clusters: what sets each apart"),
        (GROUPS, message("What sets each cluster apart")),
        streams=False,
        on_demand=OnDemand(
            clusters_methods,
            ("dendrogram", "cluster-profiles"),
            lambda study: study.plan.cut.clusters is not None,
        ),
    ),
    "regression": TableKind(
        validation_table,
        message("Regression: RMSECV"),
        (GROUPS, message("RMSECV of the regression")),
        streams=False,
        on_demand=OnDemand(regression_methods, ("regression",), _regresses),
    ),
    "predictions": TableKind(
        predictions_table,
        message("Regression: predictions"),
        (GROUPS, message("Predictions")),
        by_row=True,
        streams=False,
        on_demand=OnDemand(charts=("predictions",), is_implied=_regresses),
    ),
}
