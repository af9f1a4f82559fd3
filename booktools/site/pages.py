"""The last step for each page: offer its body to the other editions, then finish it for the site.

The notebook, the deck and the printed chapter are all made from the `Page` that the "book-page"
event carries. Its maths is still TeX, and its slides and teaching notes are still in it.
"""

import html
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.writers.html5 import HTML5Translator

from booktools.markup.figures import attach_captions
from booktools.site.assets import FONTS
from booktools.site.typeset import typeset
from booktools.tex import without_comments

# Names, punctuation and spaces in code have the colour of the text around them.
PLAIN_CODE = re.compile(r'<span class="(?:n|nn|p|w)">([^<]*)</span>')


@dataclass(frozen=True)
class Page:
    """A listener copies `body` before it changes anything, and may add (words, address) links."""

    docname: str
    body: BeautifulSoup
    links: list[tuple[str, str]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return PurePosixPath(self.docname).name


def write_maths(writer: HTML5Translator, node: nodes.Element) -> None:
    block = isinstance(node, nodes.math_block)
    tag = "div" if block else "span"
    kind = "math display" if block or "display" in node["classes"] else "math"
    anchor = "".join(f' id="{name}"' for name in node["ids"][:1])
    tex = html.escape(without_comments(node.astext()))
    writer.body.append(f'<{tag} class="{kind}"{anchor}>{tex}</{tag}>')
    raise nodes.SkipNode


def tidy_tables(body: BeautifulSoup) -> None:
    """Give pandas' tables the book's look, and no heading that is empty."""
    for style in body.select(".cell_output style"):
        style.decompose()
    for table in body.select("table.dataframe"):
        table.attrs = {"class": "dataframe"}
    for heading in body.select("th"):
        if not heading.get_text(strip=True):
            heading.name = "td"


def fold_code(body: BeautifulSoup) -> None:
    """Put a plain fold around hidden code, in place of MyST's, which needs a script of its own."""
    for fold in body.select("details.hide"):
        fold["class"] = "folded-code"
        if fold.summary:
            fold.summary.attrs, fold.summary.string = {}, "The code"


def finish(app: Sphinx, docname: str, _: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is None:
        return
    page = Page(docname, BeautifulSoup(PLAIN_CODE.sub(r"\1", context["body"]), "html.parser"))
    attach_captions(docname, page.body)
    tidy_tables(page.body)
    fold_code(page.body)
    app.emit("book-page", page)
    for hidden in page.body.select(".slide, .teaching"):
        hidden.decompose()
    if page.links and page.body.h1:
        links = page.body.new_tag("p", attrs={"class": "editions"})
        for words, address in page.links:
            link = page.body.new_tag("a", href=context["pathto"](address, 1), string=words)
            if address.endswith(".ipynb"):
                link["download"] = ""
            links.append(link)
        page.body.h1.insert_after(links)
    try:
        context["body"] = typeset(str(page.body), context["pathto"](FONTS, 1))
    except ValueError as error:
        raise SphinxError(f"{docname}: {error}") from None


def setup(app: Sphinx) -> None:
    app.setup_extension("booktools.site.assets")
    app.add_event("book-page")
    app.add_html_math_renderer("book", (write_maths, None), (write_maths, None))
    app.connect("html-page-context", finish)
