"""Write the example of spectra: mixtures of three invented constituents, with scatter and noise."""

import numpy as np

from pcagui.files.examples import EXAMPLES

WAVELENGTHS = np.arange(1100, 2501, 7)
BANDS = {
    "water": [(1450, 45, 0.55), (1935, 50, 0.9)],
    "oil": [(1210, 25, 0.3), (1725, 22, 0.55), (1765, 18, 0.35), (2310, 20, 0.8), (2350, 18, 0.6)],
    "protein": [(1510, 40, 0.3), (2055, 30, 0.55), (2180, 35, 0.65)],
}
"""Each band's centre and deviation in nm, and its height."""
BLENDS = {"moist": (0.5, 0.2, 0.3), "oily": (0.25, 0.5, 0.25), "lean": (0.28, 0.14, 0.58)}
EACH = 30

if __name__ == "__main__":
    generator = np.random.default_rng(1)
    pure = np.array(
        [
            sum(top * np.exp(-0.5 * ((WAVELENGTHS - at) / width) ** 2) for at, width, top in bands)
            for bands in BANDS.values()
        ]
    )
    slope = np.linspace(0.15, 0.4, len(WAVELENGTHS))
    lines = [",".join(["sample", "blend", *(f"{each} nm" for each in WAVELENGTHS)])]
    for blend, shares in BLENDS.items():
        for amounts in generator.dirichlet(60 * np.array(shares), EACH):
            scatter, offset = generator.normal([1, 0], [0.03, 0.008])
            noise = generator.normal(0, 0.001, len(WAVELENGTHS))
            spectrum = scatter * (amounts @ pure + slope) + offset + noise
            lines.append(",".join([f"S{len(lines):02}", blend, *(f"{x:.4f}" for x in spectrum)]))
    EXAMPLES["spectra"].path.write_text("\n".join(lines) + "\n", "utf-8")
