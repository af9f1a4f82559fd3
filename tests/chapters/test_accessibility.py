"""axe finds nothing serious or critical on any page or slide, light or dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

pytestmark = pytest.mark.parametrize("scheme", ["light", "dark"])

OPTIONS = {"resultTypes": ["violations"], "preload": False}  # it cannot fetch from disk
# The drawn glyphs are hidden from screen readers and hold no text, but they slow axe tenfold.
PREPARE = """document.querySelectorAll('details').forEach(fold => fold.open = true);
    document.querySelectorAll('mjx-math').forEach(glyphs => glyphs.replaceChildren())"""
EACH_SLIDE = """async options => {
    const found = [];
    for (const [index, slide] of Reveal.getSlides().entries()) {
        Reveal.slide(index);
        while (Reveal.nextFragment());
        found.push(...(await axe.run(slide, options)).violations);
    }
    return found;
}"""


def serious(violations):
    found = (v for v in violations if v["impact"] in ("serious", "critical"))
    return [(v["id"], v["nodes"][0]["html"], v["nodes"][0]["any"]) for v in found]


def faults(page, scheme):
    assert page.evaluate("document.documentElement.dataset.theme") == scheme
    page.evaluate(PREPARE)
    return serious(Axe().run(page, options=OPTIONS).response["violations"])


def test_a_page(site, visit, page_name, scheme):
    page = visit(site / "chapters" / f"{page_name}.html", color_scheme=scheme)
    page.wait_for_function("window.bootstrap")  # the last script to come
    assert faults(page, scheme) == []


def test_the_results_of_a_search(site, visit, scheme):
    page = visit(site / "search.html", "?q=prior", color_scheme=scheme)
    page.get_by_text("Search finished").wait_for()
    assert faults(page, scheme) == []


def test_every_slide(open_deck, chapter, scheme):
    deck = open_deck(chapter, color_scheme=scheme)
    assert faults(deck, scheme) == []
    assert serious(deck.evaluate(EACH_SLIDE, OPTIONS)) == []


def test_faint_words_on_a_later_slide_are_noticed(open_deck, scheme):
    deck = open_deck("01-likelihood", color_scheme=scheme)
    deck.add_style_tag(content=".step.fragment .reason { opacity: 0.2 }")
    assert faults(deck, scheme) == []
    assert {fault[0] for fault in serious(deck.evaluate(EACH_SLIDE, OPTIONS))} == {"color-contrast"}
