"""Clouds that are made to mislead PCA, each with something for the learner to change."""

import numpy as np

from pcagui.core.basics import Floats

CURLS = np.arange(0.0, 301, 2)
"""In degrees, from one end of the string to the other."""
BEADS = 70
CLASS_ROWS, CLASS_DEVIATIONS = 70, np.array([1.7, 0.22])
SAMPLES, SAMPLE_ROWS = 20, 60


def string(degrees: float) -> Floats:
    """Beads on an arc about the origin. It lengthens as it curls, so as to fill the frame."""
    turn, length = max(np.radians(degrees), 1e-6), 10 + 3.5 * degrees / CURLS[-1]
    angles = turn * np.linspace(-0.5, 0.5, BEADS)
    wobble = np.random.default_rng(1).normal(0, 0.07, BEADS // 2)
    # The two halves mirror each other, which keeps PC1 level.
    radii = length / turn + np.concatenate([wobble, wobble[::-1]])
    points = radii[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])
    return np.asarray(points - points.mean(axis=0))


def long_classes() -> Floats:
    """Two long, thin clouds, both centred on the origin."""
    clouds = np.random.default_rng(4).standard_normal((2, CLASS_ROWS, 2)).clip(-2.2, 2.2)
    return np.asarray((clouds - clouds.mean(axis=1, keepdims=True)) * CLASS_DEVIATIONS)


def round_samples() -> Floats:
    """Samples of a population that has a variance of 1 in every direction."""
    return np.random.default_rng(2).standard_normal((SAMPLES, SAMPLE_ROWS, 2))


def cloud_and_strays() -> tuple[Floats, Floats]:
    """A long cloud, and a small clump, both centred on the origin."""
    generator = np.random.default_rng(3)
    cloud = generator.standard_normal((60, 2)).clip(-2.2, 2.2) * [1.5, 0.4]
    strays = 0.3 * generator.standard_normal((9, 2))
    return cloud - cloud.mean(axis=0), strays - strays.mean(axis=0)


def core_and_ring() -> Floats:
    """Two classes that no straight line can part."""
    generator = np.random.default_rng(5)
    angles = np.linspace(0, 2 * np.pi, CLASS_ROWS, endpoint=False)
    ring = 3 * np.column_stack([np.cos(angles), np.sin(angles)])
    noise = generator.standard_normal((2, CLASS_ROWS, 2)).clip(-2, 2)
    return np.stack([0.45 * noise[0], ring + 0.15 * noise[1]])
