"""US full text: readers of the USPTO's formats, and the client of its Open Data Portal."""

from gleanery.crawl.quotas import KeyedService

PORTAL = KeyedService("USPTO", "USPTO_API_KEY", pool="citation", pool_size=16)
