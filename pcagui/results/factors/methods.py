"""What the methods paragraph says of these results."""

from pcagui.core.model import LinearModel
from pcagui.results.factors.adequacy import batches_removed, has_testable_shape
from pcagui.results.rotation import can_rotate, rotated_name
from pcagui.study.cut import Rotation
from pcagui.study.study import Study
from pcagui.text.message import Message, message
from pcagui.text.wording import listed, paragraph

ROTATED_BY = {
    Rotation.VARIMAX: message(
        "The retained components were rotated by varimax, with Kaiser’s normalisation."
    ),
    Rotation.OBLIMIN: message(
        "The retained components were rotated by direct oblimin (γ = 0), with Kaiser’s "
        "normalisation."
    ),
    Rotation.PROMAX: message(
        "The retained components were rotated by promax (power 4), from the varimax solution."
    ),
}


def is_rotated(study: Study) -> bool:
    """Whether a rotation is chosen, and can be made."""
    if study.plan.cut.rotation is None:
        return False
    return isinstance(study.fit.model, LinearModel) and can_rotate(study.analysis.count)


def of_adequacy(study: Study) -> Message | None:
    if not has_testable_shape(study.fit):
        return None
    assessed = message(
        "Sampling adequacy was assessed by the Kaiser–Meyer–Olkin measure and Bartlett’s test of "
        "sphericity."
    )
    allowed = message("The test’s sample size was reduced by the batch effects that were fitted.")
    return paragraph(assessed, allowed if batches_removed(study.fit) else None)


def of_rotation(study: Study) -> Message | None:
    cut = study.plan.cut
    if not (cut.rotation and is_rotated(study)):
        return None
    flipped = [rotated_name(i) for i in sorted(cut.rotated_flips) if i < study.analysis.count]
    turned = message("The sign of {components} was then reversed.", components=listed(flipped))
    return paragraph(ROTATED_BY[cut.rotation], turned if flipped else None)


def of_composite(study: Study) -> Message | None:
    if is_rotated(study):
        return message(
            "Observations were ranked by a composite score: the sum of the rotated scores, each of "
            "unit variance, weighted by their shares of the retained variance."
        )
    if study.plan.cut.rotation:
        return None
    return message(
        "Observations were ranked by a composite score: the sum of the retained scores, weighted "
        "by their shares of the retained variance."
    )
