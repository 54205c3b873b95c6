"""HTTP, robots.txt, the address guard and the browser."""
