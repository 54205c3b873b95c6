"""Filling in a page's search form in the browser, where only a script can send it."""

from __future__ import annotations

from collections.abc import Sequence

from gleanery.errors import UsageError
from gleanery.fetch.browser.tab import Tab
from gleanery.fetch.failures import Failure, FetchError
from gleanery.messages import Message
from gleanery.pages.search_form import entries, search_button
from gleanery.pages.text import visible_text
from gleanery.rules.placeholders import clock, fill


async def search(values: Sequence[tuple[str, str]], tab: Tab) -> None:
    """Raises FetchError unless the page answers, or its whole list would pass for the results."""
    snapshot, relay = await tab.snapshot(), tab.relay
    before, relay.searched_at = visible_text(snapshot.page), len(relay.exchanges)
    for name, value in values:
        try:
            found = entries(snapshot.marked, name, fill(value, clock))
        except UsageError as error:
            raise FetchError(Failure("search form", error.message)) from None
        for field, text in found:
            await (tab.click(field) if text is None else tab.enter(field, text))
        # One choice may fill in the next field's.
        await tab.settle(timers=False)
        snapshot = await tab.snapshot()
    fields = entries(snapshot.marked, name, fill(value, clock))
    button = search_button(snapshot.marked, fields[0][0]) if fields else None
    await (tab.click(button) if button else tab.press_enter())
    await tab.settle()
    is_unchanged = visible_text((await tab.snapshot()).page) == before
    if is_unchanged and len(relay.exchanges) == relay.searched_at:
        raise FetchError(Failure("search form", Message("browser.no_search")))
