import pytest


@pytest.fixture
def open_deck(visit, site):
    def opened(chapter):
        page = visit(site / "slides" / f"{chapter}.html", height=720)
        page.wait_for_selector(".fitted")
        return page

    return opened


@pytest.fixture
def deck(open_deck):
    return open_deck("01-likelihood")
