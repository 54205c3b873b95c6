"""A window in which the user logs in to a site."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from math import inf
from threading import Event

from playwright import async_api as playwright

from gleanery.fetch.access import Login
from gleanery.fetch.browser.session import launch
from gleanery.fetch.cookies import Cookie
from gleanery.fetch.guard import endpoint
from gleanery.pages.urls import site_of

_POLL = 0.25


async def log_in(url: str, done: Event) -> Login:
    """Show a page until its window is closed or `done` is set, and return the site's session."""
    host, cookies, storage = endpoint(url).host, list[Cookie](), dict[str, str]()
    async with (
        playwright.async_playwright() as driver,
        await launch(driver, for_user=True) as window,
    ):
        profile = await window.new_context(no_viewport=True)
        # Nothing can be read once the window has gone, so the session is read all along.
        with suppress(playwright.Error):
            await (await profile.new_page()).goto(url, wait_until="commit")
            while True:
                is_last = done.is_set() or not profile.pages
                cookies = list(map(_cookie, await profile.cookies()))
                for page in profile.pages:
                    with suppress(playwright.Error):
                        if site_of(page.url) == site_of(url):
                            storage = await page.evaluate("({...sessionStorage, ...localStorage})")
                if is_last:
                    break
                await asyncio.sleep(_POLL)
    # The cookies of an identity provider that the login passed through are not the crawl's to hold.
    site = host.removeprefix("www.")
    own = [each for each in cookies if each.is_for(host) or f".{each.domain}".endswith(f".{site}")]
    return Login(own, storage)


def _cookie(held: playwright.Cookie) -> Cookie:
    domain, expires = held["domain"], held["expires"]
    return Cookie(
        held["name"],
        held["value"],
        domain.removeprefix("."),
        domain.startswith("."),
        held["path"],
        held["secure"],
        expires if expires > 0 else inf,
    )
