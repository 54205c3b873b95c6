"""What cells and headings mean: amounts, dates, ranges, and the words that signal them."""
