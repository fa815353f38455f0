"""Turn one plane of projection into another, by the shortest way.

This is the geodesic of a grand tour: each principal vector of the first plane turns towards its
partner in the second, while the two axes turn within the plane.
"""

import numpy as np

from pcagui.core.basics import Floats

LEAST_SINE = 1e-6


def turning_weights(cosines: Floats, share: float) -> Floats:
    """The two axes after this share of the turn, as sums of the two old and the two new ones.

    `cosines[i, j]` is between old axis i and new axis j. The result is 4 by 2. The axes stay
    orthonormal, unless the new plane is the old one mirrored, which is turned over like a card.
    """
    old, principal, new_transposed = np.linalg.svd(cosines)
    new = new_transposed.T
    if np.linalg.det(old) * np.linalg.det(new) < 0:
        # No turn within the plane can mirror it, so one vector goes the long way round.
        new[:, 1] *= -1
        principal[1] *= -1
    from_old, from_new = np.array([_arc(cosine, share) for cosine in principal]).T
    whole_spin = old @ new.T
    angle = share * np.arctan2(whole_spin[1, 0], whole_spin[0, 0])
    spin = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    weights: Floats = np.vstack([old * from_old, new * from_new]) @ old.T @ spin
    return weights


def _arc(cosine: float, share: float) -> tuple[float, float]:
    """The weights of two unit vectors that give a third on the arc between them."""
    angle = np.arccos(np.clip(cosine, -1, 1))
    if np.sin(angle) < LEAST_SINE:
        gone = (1 - np.cos(share * np.pi)) / 2
        return 1 - gone, gone
    return np.sin((1 - share) * angle) / np.sin(angle), np.sin(share * angle) / np.sin(angle)
