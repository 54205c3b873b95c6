"""Scrapy with trafilatura, reading the main text of a list's detail pages or of a whole site.

python -m benchmarks.details_peer OUTPUT.jsonl details|site MAX_PAGES URL...
"""

import sys
from urllib.parse import urlsplit

import scrapy
import trafilatura
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.linkextractors import LinkExtractor

from benchmarks.crawl_peers import NEXT, SCRAPY_SETTINGS


def item_of(response):
    text = trafilatura.extract(response.text, include_comments=False)
    return {"url": response.url, "title": response.css("title::text").get(), "text": text}


class Details(scrapy.Spider):
    name = "details"

    def parse(self, response):
        links = response.css("a.detail") or response.css("li a")
        yield from response.follow_all(links, callback=lambda page: [item_of(page)])
        yield from response.follow_all(css=NEXT)


class Site(scrapy.Spider):
    name = "site"
    links = LinkExtractor()

    def parse(self, response):
        yield item_of(response)
        yield from response.follow_all(self.links.extract_links(response))


if __name__ == "__main__":
    output, kind, pages, *urls = sys.argv[1:]
    feeds = {output: {"format": "jsonlines", "encoding": "utf-8", "overwrite": True}}
    process = AsyncCrawlerProcess(
        SCRAPY_SETTINGS | {"FEEDS": feeds, "CLOSESPIDER_PAGECOUNT": int(pages)}
    )
    spider = Details if kind == "details" else Site
    process.crawl(spider, start_urls=urls, allowed_domains=[urlsplit(urls[0]).hostname])
    process.start()
