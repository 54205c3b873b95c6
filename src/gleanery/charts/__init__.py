"""Charts as plain data, drawn as HTML and SVG that need no script."""
