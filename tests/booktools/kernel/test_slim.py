"""A slimmed figure, drawn by the browser beside the figure as matplotlib wrote it."""

import io

import numpy as np
import pytest
from matplotlib import image, pyplot
from matplotlib.patheffects import Stroke

from bayeslib import plots
from bayeslib.plots.style import ROLES
from bayeslib.plots.svg import to_svg
from booktools.kernel.slim import slim

X, Y = np.random.default_rng(0).uniform(-0.1, 1.1, (2, 150))  # some lie outside the axes


def every_marker(ax):
    for start, role in enumerate(ROLES):
        ax.plot(X[start::7], Y[start::7], label=role, **plots.dots(role))


FIGURES = {
    "markers": every_marker,
    "faint dots": lambda ax: ax.plot(X / 3, Y / 3, "o", alpha=0.2),
    "hollow dots": lambda ax: ax.plot(X / 3, Y / 3, "o", markerfacecolor="white"),
    "scatter": lambda ax: ax.scatter(X, Y, c=X),
    "dashes": lambda ax: ax.vlines(X[:30], 0, Y[:30], **plots.line("rival")),
    "bars": lambda ax: ax.bar(X[:20], Y[:20], 0.1, **plots.fill("prior")),
    "hatching": lambda ax: ax.bar([0.3, 0.7], [0.5, 0.8], 0.3, hatch="//", facecolor="none"),
    "crossed areas": lambda ax: [
        ax.fill(x, [0, 0, 1], color="red") for x in ([0, 1, 0], [1, 0, 1])
    ],
    "named markers": lambda ax: [ax.plot(X, y, "o", gid=gid) for y, gid in ((Y, None), (X, "a"))],
    "outlined text": lambda ax: ax.text(0.2, 0.5, "Edge", size=60, path_effects=[Stroke()]),
    "picture": lambda ax: ax.imshow(X.reshape(10, 15), extent=(0, 1, 0, 1)),
    "hexagons": lambda ax: ax.hexbin(X, Y, gridsize=6),
    "error bars": lambda ax: ax.errorbar(X[:9], Y[:9], 0.1, fmt="x", capsize=4),
    "words": lambda ax: [ax.text(0.5, 0.5, "a <b> & c", rotation=turn) for turn in (0, 40)],
}


def drawn(draw):
    ax = plots.axes(x="Across", y="Up")
    draw(ax)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    plots.legend(ax)
    pyplot.close(ax.figure)
    return to_svg(ax.figure)


@pytest.mark.parametrize("name", FIGURES)
def test_it_looks_the_same(name, browser):
    svg, pictures = drawn(FIGURES[name]), []
    with browser.new_context(device_scale_factor=2) as context:
        page = context.new_page()
        for drawing in (svg, slim(svg)):
            page.set_content(drawing)
            pictures.append(image.imread(io.BytesIO(page.locator("svg").screenshot())))
    inked = (pictures[0] < 0.9).any(axis=2).sum()
    changed = (abs(pictures[0] - pictures[1]) > 0.25).any(axis=2).sum()
    assert changed < inked / 100


def test_a_cloud_of_one_colour_is_one_element():
    few, many = (drawn(lambda ax, n=n: ax.plot(X[:n], Y[:n], "o")) for n in (5, 150))
    assert many.count("<") > few.count("<") + 90
    assert slim(many).count("<") == slim(few).count("<") < few.count("<") / 2
