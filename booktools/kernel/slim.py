"""Matplotlib's SVG, redrawn with far fewer elements and looking the same.

A browser treats each clipped, moved or turned element as a separate piece to paint, and sorts all
the pieces near the screen again whenever a slider moves. A scatter plot has hundreds of them.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import numpy as np


def slim(drawings: str) -> str:
    """One or more `<svg>` elements, as `to_svg` writes them."""
    page = fromstring(f"<div>{drawings.replace(' xlink:href=', ' href=')}</div>")
    for svg in page:
        outlines = {
            f"#{path.get('id')}": _relative(path.attrib["d"])
            for path in svg.findall(".//defs/path")
        }
        clips, marks = svg.findall(".//clipPath"), list(_marks(svg, outlines))
        svg[:], svg.text, svg.tail = clips, None, None
        for clip, run in groupby(marks, lambda mark: mark.attrib.pop("clip-path", None)):
            holder = SubElement(svg, "g", {"clip-path": clip}) if clip else svg
            holder.extend(_joined(list(run)))
    return "".join(tostring(svg, encoding="unicode") for svg in page)


def _marks(group: Element, outlines: dict[str, str]) -> Iterator[Element]:
    """What is drawn, in order, out of its groups. A marker becomes a path where it stands."""
    for mark in group:
        mark.tail = None
        if clip := group.get("clip-path"):
            mark.attrib.setdefault("clip-path", clip)
        if mark.tag == "g" and set(mark.attrib) <= {"clip-path"}:
            yield from _marks(mark, outlines)
        elif mark.tag != "defs" and mark.get("style") != "fill: none":
            if mark.tag == "use":
                x, y = (float(mark.attrib.pop(name)) for name in "xy")
                mark.tag = "path"
                mark.set("d", f"M{x:.2f} {y:.2f}{outlines[mark.attrib.pop('href')]}")
            if mark.get("transform", "").startswith("rotate(-0 "):
                del mark.attrib["transform"]
            if "data-layer" in mark.attrib:  # baking has seen that it stays within its axes
                mark.attrib.pop("clip-path", None)
            yield mark


def _relative(outline: str) -> str:
    """A path of absolute moves around the origin, as moves from wherever the pen stands."""
    pen = start = np.zeros(2)
    moves = []
    for command, numbers in re.findall(r"([A-Za-z])([^A-Za-z]*)", outline):
        points = np.array(numbers.split(), dtype=float).reshape(-1, 2)
        moves.append(
            command.lower() + " ".join(f"{step:.4g}" for step in (points - pen).round(2).flat)
        )
        pen = points[-1] if len(points) else start
        start = pen if command == "M" else start
    return "".join(moves)


def _joined(marks: list[Element]) -> Iterator[Element]:
    """Neighbouring paths of one solid colour as one path, since their order cannot be seen."""

    def look(mark: Element) -> object:
        style = mark.get("style", "")
        colours = set(re.findall(r"(?:fill|stroke): (?!none)([^;]*)", style))
        plain = mark.tag == "path" and set(mark.attrib) == {"d", "style"}
        return style if plain and len(colours) == 1 and "opacity" not in style else mark

    for _, run in groupby(marks, look):
        first, *rest = run
        if rest:
            first.set("d", "".join(mark.attrib["d"] for mark in (first, *rest)))
        yield first
