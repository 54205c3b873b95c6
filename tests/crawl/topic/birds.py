"""The topic of these tests, and a text on it and off it."""

BIRDS = ["bird", "nest", "feather"]
ON = "<p>This bird builds a nest of feathers. The birds moult each feather in spring.</p>"
OFF = "<p>The council met to settle next year's taxes, and to elect a mayor.</p>"
