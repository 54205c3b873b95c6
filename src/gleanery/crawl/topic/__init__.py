"""Topic (focused) crawls: scoring pages for relevance, and choosing the next link."""
