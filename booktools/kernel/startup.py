"""Runs first in each page's kernel, so that figures and explorers come out ready for the site."""


def _prepare() -> None:
    import sys
    from pathlib import Path

    from IPython.core.getipython import get_ipython
    from IPython.display import display

    sys.path.insert(0, str(Path(__file__).parents[2]))
    shell = get_ipython()
    assert shell is not None and shell.display_formatter is not None
    shell.run_line_magic("matplotlib", "inline")

    from matplotlib.figure import Figure

    from bayeslib.explore import Explorer
    from bayeslib.plots.svg import to_svg
    from booktools.kernel.explorers import to_html
    from booktools.kernel.slim import slim
    from booktools.values import format_field

    def show(text: str, kind: str) -> None:
        display({f"text/{kind}": text}, raw=True)

    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type(Figure, lambda figure: show(slim(to_svg(figure)), "html"))
    formatter.for_type(Explorer, lambda explorer: show(to_html(explorer), "html"))
    shell.user_ns["_show_field"] = lambda field: show(format_field(field, shell.user_ns), "plain")


_prepare()
