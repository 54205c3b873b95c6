"""Small, clean pages with a known list or none, which the saved real pages have too few of."""

import random

_WORDS = (
    "steel coal grain timber glass paper cotton harbour river north market garden winter silver "
    "engine bridge lantern window yellow forest notice supply repair school station 钢材 煤炭 玉米 "
    "水泥 北京 成都 物流 采购 公告 项目 工程 设备"
).split()
_PEOPLE = "Ann Bob Carla Dmitri Eve Farid Gus Hana Ivo June 张伟 李娜 王芳".split()


class Maker:
    """Draws pages. Each record is given the attribute `data-truth`, which no signal reads."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def words(self, least, most):
        return " ".join(self.rng.choices(_WORDS, k=self.rng.randint(least, most)))

    def link(self, least=1, most=2):
        return f'<a href="/p/{self.rng.randrange(10**5)}">{self.words(least, most)}</a>'

    def value(self, kind):
        rng = self.rng
        return {
            "name": rng.choice(_PEOPLE),
            "city": self.words(1, 1),
            "age": str(rng.randint(1, 99)),
            "price": f"${rng.randint(1, 900)}.50",
            "weight": f"{rng.randint(1, 40)}吨",
            "date": f"2024-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
            "title": self.link(1, 6),
            "summary": self.words(8, 25) + ".",
        }[kind]

    def records(self):
        rng = self.rng
        count = rng.choice([2, 3, 3, 3, 3, 4, 5, 5, 6, 8, 10, 20, 35])
        kinds = [rng.choice(["title", "name"])]
        kinds += rng.sample(
            ["city", "age", "price", "weight", "date", "summary"], rng.choice([1, 1, 2, 3, 4])
        )
        rows = [[self.value(kind) for kind in kinds] for _ in range(count)]
        layout = rng.choice(["table", "table", "cards", "cards", "items", "siblings", "links"])
        return getattr(self, f"_{layout}")(kinds, rows)

    def _table(self, kinds, rows):
        head = self.rng.choice(["<tr>" + "".join(f"<th>{kind}" for kind in kinds)] * 3 + [""])
        rows = rows[:1] if head and self.rng.random() < 0.15 else rows
        return f"<table>{head}{''.join('<tr data-truth><td>' + '<td>'.join(row) for row in rows)}</table>"

    def _cells(self, kinds, row, tags, named):
        return " ".join(
            f"<{tag}{f' class={kind}' * named}>{value}</{tag}>"
            for tag, kind, value in zip(tags, kinds, row, strict=False)
        )

    def _cards(self, kinds, rows):
        rng = self.rng
        tags = [rng.choice(["h2", "h3", "span", "div"]), *[rng.choice(["span", "p", "div"])] * 4]
        tag, name = (
            rng.choice(["div", "div", "article"]),
            rng.choice(["card", "item", "load", "x", ""]),
        )
        named = rng.random() < 0.7
        cards = [
            f"<{tag} class='{name}' data-truth>{self._cells(kinds, row, tags, named)}</{tag}>"
            for row in rows
        ]
        if len(cards) > 5 and rng.random() < 0.4:
            cards = [
                f"<div class=row>{''.join(cards[at : at + 3])}</div>"
                for at in range(0, len(cards), 3)
            ]
        return rng.choice(["{}", "<div>{}</div>", "<div class=list>{}</div>"]).format(
            "".join(cards)
        )

    def _items(self, kinds, rows):
        named = self.rng.random() < 0.5
        items = [f"<li data-truth>{self._cells(kinds, row, ['span'] * 5, named)}" for row in rows]
        if len(items) > 5 and self.rng.random() < 0.4:
            return "".join(
                f"<h3>{self.value('date')}</h3><ul>{''.join(items[at : at + 3])}</ul>"
                for at in range(0, len(items), 3)
            )
        return f"<ul>{''.join(items)}</ul>"

    def _siblings(self, kinds, rows):
        head, tail, box = self.rng.choice(
            [("dt", "dd", "dl"), ("h2", "p", "div"), ("h3", "div", "div")]
        )
        runs = [
            f"<{head} data-truth>{self.link(2, 5)}</{head}><{tail}>{self._cells(kinds[1:], row[1:], ['span'] * 4, True)}</{tail}>"
            for row in [*rows, rows[0]]
        ]
        return f"<{box}>{''.join(runs)}</{box}>"

    def _links(self, kinds, rows):
        return f"<ul>{''.join(f'<li data-truth>{self.link(3, 8)}' for _ in [*rows, 0])}</ul>"

    def links(self, least, most, longest=2):
        items = [self.link(1, longest) for _ in range(self.rng.randint(least, most))]
        return " ".join(items) if self.rng.random() < 0.3 else f"<ul><li>{'<li>'.join(items)}</ul>"

    def prose(self, least, most):
        rng = self.rng
        longest, headed = rng.choice([8, 30, 70]), rng.random() < 0.3
        return "".join(
            f"<h2>{self.words(1, 3)}</h2>" * headed
            + f"<p>{self.words(4, longest)}, {self.link() * (rng.random() < 0.2)} {self.words(2, longest)}.</p>"
            for _ in range(rng.randint(least, most))
        )

    def no_records(self):
        rng = self.rng
        labels = rng.sample(_WORDS, rng.randint(2, 7))
        related = f"<div class={rng.choice(['related', 'more', 'recommend'])}><h3>More</h3>{self.links(3, 6, 6)}</div>"
        facts = rng.choice(
            [
                "<dl>{}</dl>".format(
                    "".join(f"<dt>{label}<dd>{self.words(1, 2)}" for label in labels)
                ),
                "<table>{}</table>".format(
                    "".join(f"<tr><th>{label}<td>{self.words(1, 2)}" for label in labels)
                ),
                "".join(f"<p><b>{label}:</b> {self.words(1, 2)}</p>" for label in labels),
            ]
        )
        form = "".join(f"<div><label>{label}</label><input name=x></div>" for label in labels)
        return rng.choice(
            [
                f"<article>{self.prose(2, 12)}</article>",
                self.prose(1, 5),
                f"<article>{self.prose(4, 12)}</article>{related}",
                facts + self.prose(0, 2),
                f"<form>{form}</form>",
                "<p>No results.</p>",
            ]
        )

    def page(self, has_list):
        """Return a page's address and HTML."""
        rng = self.rng
        main = (
            self.prose(0, 1) * (rng.random() < 0.2) + self.records()
            if has_list
            else self.no_records()
        )
        main = f"<h1>{self.words(1, 4)}</h1>" * (rng.random() < 0.6) + main
        if has_list and rng.random() < 0.4:
            main += '<div class=pager><a href="?page=2">Next</a></div>'
        main = rng.choice(["{}", "{}", "<main>{}</main>", "<div id=content>{}</div>"]).format(main)
        if rng.random() < 0.6:
            menu = rng.choice(
                [
                    "<nav>{}</nav>",
                    "<div class=menu>{}</div>",
                    "<header>{}</header>",
                    "<div>{}</div>",
                ]
            )
            main = menu.format(self.links(3, rng.choice([6, 60]))) + main
            if rng.random() < 0.4:
                box = rng.choice(["<aside>{}</aside>", "<div class=sidebar>{}</div>"])
                main += box.format(
                    rng.choice([self.links(4, 30, 5), self.records().replace(" data-truth", "")])
                )
            if rng.random() < 0.6:
                main += f"<footer>{self.links(3, 30)}<p>{self.words(3, 12)}</p></footer>"
        path = rng.choice(["", "loads", "list/1.html", "a/b.html", "?page=1"])
        return rng.choice(
            ["", f"https://example.org/{path}", f"https://example.org/{path}"]
        ), f"<body>{main}"
