"""Small, clean pages with a known list or none, which the saved real pages have too few of."""

import random

_WORDS = (  # noqa: SIM905
    "steel coal grain timber glass paper cotton harbour river north market garden winter silver "
    "engine bridge lantern window yellow forest notice supply repair school station 钢材 煤炭 玉米 "
    "水泥 北京 成都 物流 采购 公告 项目 工程 设备"
).split()
_PEOPLE = ["Ann", "Bob", "Carla", "Dmitri", "Eve", "Farid", "Gus", "Hana", "Ivo", "张伟", "李娜"]
_KINDS = ["city", "age", "price", "weight", "date", "summary", "code", "contact"]
_LABELS = ["Name", "Date", "Price", "Weight", "Colour", "Origin", "Grade", "Stock", "Delivery"]
_LABELS += ["编号", "货物", "发布时间", "联系人", "目的地", "产地"]
_MENUS = ["<nav>{}</nav>", "<div class=menu>{}</div>", "<header>{}</header>", "<div>{}</div>"]


def wrap(tag, pieces):
    return "".join(f"<{tag}>{piece}</{tag.split()[0]}>" for piece in pieces)


def in_threes(pieces):
    return ["".join(pieces[at : at + 3]) for at in range(0, len(pieces), 3)]


class Maker:
    """Draws pages. Each record is given the attribute `data-truth`, which no signal reads."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def maybe(self, chance):
        return self.rng.random() < chance

    def words(self, least, most):
        return " ".join(self.rng.choices(_WORDS, k=self.rng.randint(least, most)))

    def link(self, least=1, most=2):
        return f'<a href="/p/{self.rng.randrange(10**5)}">{self.words(least, most)}</a>'

    def value(self, kind):
        number = self.rng.randint
        return {
            "name": self.rng.choice(_PEOPLE),
            "city": self.words(1, 1),
            "age": str(number(1, 99)),
            "code": self.rng.choice("abcdefg"),
            "price": f"${number(1, 900)}.50",
            "weight": f"{number(1, 40)}吨",
            "date": f"2024-{number(1, 12):02}-{number(1, 28):02}",
            "title": self.link(1, 6),
            "summary": self.words(8, 25) + ".",
            "contact": f"Contact: {self.rng.choice(_PEOPLE)}",
        }[kind]

    def records(self):
        rng = self.rng
        count = rng.choice([2, 3, 3, 3, 3, 4, 5, 5, 6, 8, 10, 20, 35, 150])
        kinds = [rng.choice(["title", "title", "name", "name", "code", "contact"])]
        kinds += rng.sample(_KINDS, rng.choice([1, 1, 2, 3, 4]))
        rows = [[self.value(kind) for kind in kinds] for _ in range(count)]
        if self.maybe(0.25):
            rows[1][-1] = ""
        layouts = [self.table, self.cards] * 2 + [self.items, self.siblings, self.titles]
        return rng.choice(layouts)(kinds, rows)

    def table(self, kinds, rows):
        head = "<tr>" + wrap(self.rng.choice(["th", "th", "th", "td"]), kinds)
        head *= self.maybe(0.75)
        first = "<th>" if self.maybe(0.1) else "<td>"
        rows = rows[:1] if "<th>" in head and self.maybe(0.15) else rows
        cells = [first + row[0] + wrap("td", row[1:]) for row in rows]
        return f"<table>{head}{wrap('tr data-truth', cells)}</table>"

    def cells(self, kinds, rows, tags):
        named = self.maybe(0.6)
        return [
            " ".join(
                wrap(tag + f" class={kind}" * named, [value])
                for tag, kind, value in zip(tags, kinds, row, strict=False)
                if value
            )
            for row in rows
        ]

    def cards(self, kinds, rows):
        choice = self.rng.choice
        tags = [choice(["h2", "h3", "span", "div"]), *[choice(["span", "p", "div"])] * 4]
        tag = choice(["div", "div", "article"])
        tag += choice([" class=card", " class=item", " class=load", " class=x", ""])
        cards = [wrap(f"{tag} data-truth", [inner]) for inner in self.cells(kinds, rows, tags)]
        if len(cards) > 5 and self.maybe(0.4):
            cards = [wrap("div class=row", in_threes(cards))]
        return choice(["{}", "<div>{}</div>", "<div class=list>{}</div>"]).format("".join(cards))

    def items(self, kinds, rows):
        items = [f"<li data-truth>{inner}" for inner in self.cells(kinds, rows, ["span"] * 5)]
        if len(items) > 5 and self.maybe(0.4):
            return "".join(f"<h3>{self.value('date')}</h3><ul>{x}</ul>" for x in in_threes(items))
        return f"<ul>{''.join(items)}</ul>"

    def siblings(self, kinds, rows):
        box, head, tail = self.rng.choice(
            [
                ("dl", "<dt data-truth>{}", "<dd>{}"),
                ("div", "<h2 data-truth>{}</h2>", "<p>{}</p>"),
                ("div", "<h3 data-truth>{}</h3>", f"<p>{self.words(3, 9)}</p><ul><li>{{}}</ul>"),
                ("table", "<tr class=a data-truth><td>{}", "<tr class=b><td>{}"),
            ]
        )
        rests = self.cells(kinds[1:], [row[1:] for row in [*rows, rows[0]]], ["span"] * 4)
        title = self.link if self.maybe(0.75) else self.words
        return wrap(box, ["".join(head.format(title(1, 5)) + tail.format(x) for x in rests)])

    def titles(self, kinds, rows):
        if len(kinds) > 2 and "title" not in kinds and self.maybe(0.6):
            return wrap("div", [wrap("p data-truth", map(" | ".join, [*rows, rows[0]]))])
        if self.maybe(0.3):
            lines = [f"{self.link(2, 6)} {self.value('date')}<br>" for _ in [*rows, kinds]]
            return wrap("div", ["".join(lines).replace("<a ", "<a data-truth ")])
        return wrap("ul", [wrap("li data-truth", (self.link(3, 8) for _ in [*rows, kinds]))])

    def links(self, least, most, longest=2):
        items = [self.link(1, longest) for _ in range(self.rng.randint(least, most))]
        return " ".join(items) if self.maybe(0.3) else f"<ul>{wrap('li', items)}</ul>"

    def ranking(self):
        kinds = ["title", self.rng.choice(["age", "price"])]
        rows = [[self.link(), self.value(kinds[1])] for _ in range(self.rng.randint(5, 30))]
        return self.rng.choice([self.table, self.items])(kinds, rows).replace(" data-truth", "")

    def prose(self, least, most):
        longest, headed = self.rng.choice([8, 30, 70]), self.maybe(0.3)
        box = self.rng.choice(["{}", "<section>{}</section>"]) if headed else "{}"
        return "".join(
            box.format(
                f"<h2>{self.words(1, 3)}</h2>" * headed
                + f"<p>{self.words(4, longest)}, {self.link() * self.maybe(0.2)} "
                + f"{self.words(8, longest)}.</p>"
            )
            for _ in range(self.rng.randint(least, most))
        )

    def facts(self):
        """Label-value pairs about one thing, as on a detail page."""
        box, pair = self.rng.choice(
            [
                ("dl", "<dt>{}<dd>{}"),
                ("table", "<tr><th>{}<td>{}"),
                ("table", "<tr><td>{}：<td>{}"),
                ("div", "<p><b>{}:</b> {}</p>"),
                ("ul", "<li><span>{}：</span><span>{}</span>"),
                ("form", "<div><label>{}</label><input value='{}'></div>"),
            ]
        )
        labels = self.rng.sample(_LABELS, self.rng.randint(3, 9))
        values = [self.value(self.rng.choice(_KINDS[:5])) for _ in labels]
        return wrap(box, ["".join(map(pair.format, labels, values))])

    def no_records(self):
        name = self.rng.choice(["related", "recommend", "related-posts", "similar"])
        others = self.links(3, 6, 6) if self.maybe(0.5) else self.records()[:1500]
        heading = self.rng.choice(["Related", "You may also like", "相关推荐", "More"])
        box = f"div class={name}" if heading == "More" or self.maybe(0.5) else "div"
        related = wrap(box, [f"<h3>{heading}</h3>{others.replace(' data-truth', '')}"])
        return self.rng.choice(
            [
                f"<article>{self.prose(2, 12)}</article>",
                self.prose(1, 5),
                f"<article>{self.prose(4, 12)}</article>{related}",
                self.facts() + self.prose(0, 2),
                self.facts() * self.maybe(0.5) + self.prose(1, 2) + related,
                "<p>No results.</p>",
            ]
        )

    def furnish(self, main):
        choice = self.rng.choice
        main = choice(_MENUS).format(self.links(3, choice([6, 60]))) + main
        if self.maybe(0.3):
            box = choice(["<aside>{}</aside>", "<div class=sidebar>{}</div>"])
            box = box.format(self.links(4, 30, 5) if self.maybe(0.6) else self.ranking())
            main = main + box if self.maybe(0.6) else box + main
        if self.maybe(0.6):
            main += f"<footer>{self.links(3, 30)}<p>{self.words(3, 12)}</p></footer>"
        return main

    def page(self, has_list):
        """Return a page's address and HTML."""
        choice = self.rng.choice
        main = (
            self.prose(1, 1) * self.maybe(0.15) + self.records() if has_list else self.no_records()
        )
        main = f"<h1>{self.words(1, 4)}</h1>" * self.maybe(0.6) + main
        if has_list and self.maybe(0.3):
            main += '<div class=pager><a href="?page=2">Next</a></div>'
        main = choice(["{}", "{}", "<main>{}</main>", "<div id=content>{}</div>"]).format(main)
        path = choice(["", "loads", "list/1.html", "a/b.html", "?page=1", "2024/05/01/"])
        url = f"https://example.org/{path}" * self.maybe(0.7)
        return url, self.furnish(main) if self.maybe(0.6) else main
