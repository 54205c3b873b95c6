"""Site crawls: following links and sitemaps, storing pages, and finding lists among them."""
