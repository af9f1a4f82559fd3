"""Every built page, opened from disk with the network off."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import expect

UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
MOST_BYTES = 2_500_000


def test_nothing_scrolls_sideways_on_a_phone_and_no_tex_is_left(site, visit, page_name):
    page = visit(site / "chapters" / f"{page_name}.html", width=375)
    page.evaluate(UNFOLD)
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator(".math:not(:has(mjx-container))").count() == 0
    page.evaluate("document.querySelectorAll('pre, code, script').forEach(e => e.remove())")
    prose = page.locator("article.bd-article").inner_text()
    assert [raw for raw in ("\\", "{val}", ":::", "np.float", "**") if raw in prose] == []


def test_a_chapter_is_light(site, visit, chapter):
    page, loaded = visit(site / "chapters" / f"{chapter}.html"), set()
    page.on("request", lambda asked: loaded.add(url2pathname(urlsplit(asked.url).path)))
    page.reload()
    page.wait_for_function("window.bootstrap")  # the last script to come
    page.evaluate("document.fonts.ready")
    assert 100_000 < sum(Path(path).stat().st_size for path in loaded) < MOST_BYTES


def test_search_works_from_disk(site, visit):
    page = visit(site / "search.html", "?q=sufficient")
    page.locator('#search-results a[href*="01-likelihood"]').first.click()
    page.wait_for_url("**/01-likelihood.html*")
    assert "Likelihood" in page.locator("h1").first.inner_text()
    expect(page.locator("span.highlighted").first).to_have_text("sufficient", ignore_case=True)


def test_a_shown_answer_has_the_places_that_its_tolerance_asks_for(site, visit):
    page = visit(site / "chapters" / "08-checking-the-model.html")
    quiz = page.locator("#c8-number")  # 150 of 2,000, to within 0.001
    quiz.get_by_role("button", name="Show the answer").click()
    assert quiz.get_by_role("textbox").input_value() == "0.075"
    assert quiz.locator(".answer.wrong").first.get_attribute("data-shown") == "0.030"
    page = visit(site / "chapters" / "03-posterior.html")
    assert (
        page.locator('.answer.wrong[data-value^="2.1666"]').get_attribute("data-shown") == "2.167"
    )


def test_code_can_be_copied(site, visit):
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit(site / "chapters" / "01-likelihood.html", permissions=permissions)
    code = page.locator(".cell_input .highlight:visible").last
    code.hover()
    code.locator(".copybtn").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == code.locator("pre").text_content().strip()


def test_a_link_lands_on_its_section_and_the_contents_follow(site, visit):
    page = visit(site / "chapters" / "12-mcmc.html", "#summary", width=1400)
    expect(page.locator("#summary > h2")).to_be_in_viewport()
    expect(page.locator(".bd-toc-nav a.active")).to_have_count(1)
    page.locator('.bd-toc-nav a[href="#exercises"]').click()
    expect(page.locator("#exercises > h2")).to_be_in_viewport()
    expect(page.locator(".bd-toc-nav a.active")).to_contain_text("Exercises")


def test_the_phone_menu_opens(site, visit):
    page = visit(site / "chapters" / "01-likelihood.html", width=375, has_touch=True)
    link = page.locator('.bd-sidebar-primary a[href="03-posterior.html"]')
    assert not link.is_visible()
    page.locator(".primary-toggle:visible").tap()
    link.tap()
    page.wait_for_url("**/03-posterior.html")
