"""The look of every figure: each role keeps one colour, one line style and one marker."""

from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

WIDTH = 4.6  # inches: at this width, 10-point labels can be read on a phone and from the back row
HEIGHT = 3.0


@dataclass(frozen=True)
class Role:
    """How one kind of thing is drawn. Line and marker tell roles apart where colour cannot."""

    color: str
    linestyle: Any
    marker: Any


# Thinner than matplotlib's filled cross, which at this size looks like a dot.
_HALF = ((4, 3), (3, 4), (0, 1), (-3, 4), (-4, 3), (-1, 0))
_CROSS = ((1, 0), *_HALF, *((-x, -y) for x, y in _HALF))

ROLES = {
    "prior": Role("#a85f00", (0, (3, 1.6)), "^"),
    "likelihood": Role("#00805a", (0, (1, 1.3)), "D"),
    "posterior": Role("#0068b0", "-", "o"),
    "predictive": Role("#9c3f8c", (0, (5, 1.5, 1, 1.5)), "s"),
    "rival": Role("#c8322b", (0, (8, 2)), "v"),  # a second posterior or prediction, for contrast
    "data": Role("#000000", "-", _CROSS),
    "guide": Role("#777777", (0, (2, 2)), "o"),
}


def role(name: str) -> Role:
    """The role called `name`."""
    if name not in ROLES:
        raise ValueError(f"role must be one of {', '.join(ROLES)}, got {name!r}")
    return ROLES[name]


def line(name: str) -> dict[str, Any]:
    """Keywords for a line in a role, as in `ax.plot(x, y, **line("prior"))`."""
    look, width = role(name), 1.2 if name in ("guide", "data") else 2.0
    return {"color": look.color, "linestyle": look.linestyle, "linewidth": width}


def dots(name: str) -> dict[str, Any]:
    """Keywords for unjoined markers in a role, as in `ax.plot(x, y, **dots("data"))`."""
    look = role(name)
    size = {"markersize": 5.5, "markeredgewidth": 0.3}
    return {"color": look.color, "marker": look.marker, "linestyle": "none", **size}


def fill(name: str) -> dict[str, Any]:
    """Keywords for bars or an area in a role, as in `ax.bar(x, y, **fill("predictive"))`."""
    look = role(name)
    return {
        "facecolor": (look.color, 0.25),
        "edgecolor": look.color,
        # Dash-dot reads as noise around a narrow bar.
        "linestyle": "-" if name == "predictive" else look.linestyle,
        "linewidth": 1.0,
    }


def dress(ax: Axes, *, x: str, y: str) -> Axes:
    """Label a pair of axes and take away the box around them."""
    ax.set(xlabel=x, ylabel=y)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def axes(*, x: str, y: str, height: float = HEIGHT) -> Axes:
    """A new figure of the book's width, with its axes labelled `x` and `y`."""
    _, ax = plt.subplots(figsize=(WIDTH, height), dpi=130, layout="constrained")
    return dress(ax, x=x, y=y)


def legend(ax: Axes, handles: list[Any] | None = None) -> None:
    """Put the key above the axes, where it cannot cover a curve."""
    handles = ax.get_legend_handles_labels()[0] if handles is None else handles
    if handles:
        # In letters, with room for the sample of the line.
        widths = [len(str(handle.get_label())) + 7 for handle in handles]
        ax.legend(
            handles=handles,
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=len(widths) if sum(widths) <= 50 else max(1, 52 // max(widths)),
            frameon=False,
            borderpad=0,
            handlelength=2.8,  # long enough to show the gap in every pattern of dashes
            columnspacing=1,
            handletextpad=0.5,
            labelspacing=0.25,
        )
