"""However little room a card gets, its layout comes to rest."""

import pytest
from PySide6.QtWidgets import QApplication, QSplitter

from pcagui.gui.canvas.card import ChartCard


def card_sizes(window):
    QApplication.processEvents()
    return tuple(card.size().toTuple() for card in window.findChildren(ChartCard))


@pytest.mark.parametrize("tab", ["variables", "outliers"])
def test_a_card_squeezed_by_a_divider_keeps_still(iris, tab):
    iris.tab(tab)
    for divider in iris[f"{tab}_tab"].findChildren(QSplitter):
        for sizes in [1, 2000], [2000, 1]:
            divider.setSizes(sizes)
            seen = [card_sizes(iris.window) for _ in range(16)]
            assert len(set(seen[8:])) == 1
