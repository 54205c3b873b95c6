"""HTTP, robots.txt, the user's own access, the address guard and the browser."""
