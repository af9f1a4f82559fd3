"""Imports run one way, as docs/architecture.md says."""

import ast
from pathlib import Path

import pytest

LIBRARY = Path(__file__).parents[1] / "bayeslib"
LAYERS = [
    {"inputs", "dates", "tables", "progress"},
    {"distributions", "datasets"},
    {"conjugate", "comparison", "checks", "mcmc", "hierarchical", "customers"},
    {"plots", "explore", "selfcheck"},
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}
FILES = [p.relative_to(LIBRARY) for p in LIBRARY.rglob("*.py") if p != LIBRARY / "__init__.py"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("file", sorted(FILES), ids=str)
def test_a_module_imports_nothing_above_itself(file):
    depth = DEPTH[file.parts[0].removesuffix(".py")]
    banned = {"booktools", "sphinx", "docutils"}
    if depth < len(LAYERS) - 1:
        banned |= {"matplotlib", "ipywidgets"}
    for package, *inside in imported(LIBRARY / file):
        assert package not in banned
        assert package != "bayeslib" or DEPTH[inside[0]] <= depth


@pytest.mark.parametrize("file", sorted(LIBRARY.parent.glob("booktools/kernel/*.py")))
def test_a_kernel_imports_only_what_its_remembered_answers_depend_on(file):
    inside = {names[0] for package, *names in imported(file) if package == "booktools"}
    assert inside <= {"kernel", "values"}
