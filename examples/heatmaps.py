"""Draw the picture in the README: `python examples/heatmaps.py docs/heatmaps.png`. It needs the plot extra."""

import sys

import matplotlib.pyplot as plt
import numpy as np

from knightfast import PHONE, Board, RandomWalk, heatmap

figure, (left, middle, right) = plt.subplots(1, 3, figsize=(14, 4.6), width_ratios=(3, 4, 4), layout="compressed")

heatmap(PHONE, RandomWalk(PHONE, legal_only=True).stationary(start=1), ax=left)
left.set_title("Share of time on each key")

chessboard = Board(8)
heatmap(chessboard, RandomWalk(chessboard).expected_exit(), ax=middle)
middle.set_title("Mean moves until a knight falls off")

pitted = Board.from_mask(np.random.default_rng(0).random((1000, 1000)) > 0.001)
heatmap(pitted, RandomWalk(pitted).survival_map(500), ax=right)
right.set_title("Chance of surviving 500 moves among holes")

figure.savefig(sys.argv[1], dpi=90, bbox_inches="tight")
