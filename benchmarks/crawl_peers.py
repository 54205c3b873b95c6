"""Peers crawling the generated freight site, given selectors for the columns that gleanery learns.

python -m benchmarks.crawl_peers scrapy|scrapy-selectolax|crawlee OUTPUT.jsonl URL...
"""

import asyncio
import json
import sys
from pathlib import Path

CONCURRENCY = 64
RECORDS = "div.freight-list div.item"
TEXTS = ("origin", "destination", "cargo", "weight", "truck", "note", "price", "date")
LINKS = {"link": "a.detail", "save": "a.btn:not(.detail)"}
NEXT = "div.pager a.next"
SCRAPY_SETTINGS = {
    "CONCURRENT_REQUESTS": CONCURRENCY,
    "CONCURRENT_REQUESTS_PER_DOMAIN": CONCURRENCY,
    "DOWNLOAD_DELAY": 0,
    "DOWNLOAD_HANDLERS": {
        "http": "scrapy.core.downloader.handlers._aiohttp.AiohttpDownloadHandler"
    },
    "TWISTED_REACTOR_ENABLED": False,
    "LOG_ENABLED": False,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "ROBOTSTXT_OBEY": True,
}


def by_parsel(selector, join):
    rows = [
        {name: item.css(f".{name}::text").get() for name in TEXTS}
        | {name: join(item.css(f"{css}::attr(href)").get()) for name, css in LINKS.items()}
        for item in selector.css(RECORDS)
    ]
    return rows, selector.css(f"{NEXT}::attr(href)").get()


def by_selectolax(response, join):
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(response.text)
    rows = [
        {name: item.css_first(f".{name}").text() for name in TEXTS}
        | {name: join(item.css_first(css).attrs["href"]) for name, css in LINKS.items()}
        for item in tree.css(RECORDS)
    ]
    following = tree.css_first(NEXT)
    return rows, following.attrs["href"] if following else None


def run_scrapy(read, output, urls):
    import scrapy
    from scrapy.crawler import AsyncCrawlerProcess

    class Loads(scrapy.Spider):
        name = "loads"
        start_urls = urls

        def parse(self, response):
            rows, following = read(response, response.urljoin)
            yield from rows
            if following:
                yield response.follow(following)

    feeds = {output: {"format": "jsonlines", "encoding": "utf-8", "overwrite": True}}
    process = AsyncCrawlerProcess(SCRAPY_SETTINGS | {"FEEDS": feeds})
    process.crawl(Loads)
    process.start()


async def run_crawlee(output, urls):
    from functools import partial
    from urllib.parse import urljoin

    from crawlee import ConcurrencySettings
    from crawlee.configuration import Configuration
    from crawlee.crawlers import ParselCrawler
    from crawlee.storage_clients import MemoryStorageClient

    crawler = ParselCrawler(
        configuration=Configuration(log_level="ERROR"),
        storage_client=MemoryStorageClient(),
        concurrency_settings=ConcurrencySettings(
            CONCURRENCY, CONCURRENCY, desired_concurrency=CONCURRENCY
        ),
    )
    with Path(output).open("w", encoding="utf-8") as file:

        @crawler.router.default_handler
        async def handle(context):
            join = partial(urljoin, context.request.url)
            rows, following = by_parsel(context.selector, join)
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
            if following:
                await context.add_requests([join(following)])

        await crawler.run(urls)


if __name__ == "__main__":
    peer, output, *urls = sys.argv[1:]
    if peer == "crawlee":
        asyncio.run(run_crawlee(output, urls))
    else:
        run_scrapy(by_parsel if peer == "scrapy" else by_selectolax, output, urls)
