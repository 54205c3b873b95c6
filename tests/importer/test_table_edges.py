"""Where a table starts and ends in text, and which of its lines are records."""

import csv
import io
import json
import random
from itertools import zip_longest

import pytest

import gleanery
from gleanery.errors import UsageError
from gleanery.readers import delimited, footers, tables
from gleanery.readers.files import InputFile


def column(rows, name):
    return [row.get(name) for row in rows]


@pytest.mark.parametrize(
    "line",
    [
        "0{n}/10/2026,Leeds{m},310.25",
        "2026年3月{n}日;成都{m};{n}00元",
        "AB-10{n}\tBolt{m}\tsteel",
        "ann{n}@example.org,Ann{m}",
        "Leeds{m},202{n}",
        "0060{n},Bolt{m}",
        "Ann{m},active",
        "1391234567{n},张{m}",
    ],
)
def test_a_file_with_no_header_keeps_its_first_line(read, line):
    rows, codes, _ = read("\n".join(line.format(n=n, m="abcdef"[n - 1]) for n in range(1, 7)))
    assert (len(rows), next(iter(rows[0])), codes) == (6, "column 1", ["no_header"])


@pytest.mark.parametrize(
    "header",
    ["Port,2023,2024,2025", "Port,2025-01-31,2025-02-28,2025-03-31", ",a,b,c"],
)
def test_a_header_of_years_or_dates_is_a_header(read, header):
    rows, codes, _ = read(f"{header}\nHull,10,20,35\nLeith,41,50,60\n")
    assert (rows[0][header.split(",")[-1]], len(rows), codes) == ("35", 2, [])


LEDGER = "Item,City,Amount\nSteel,Leeds,700.00\nRice,York,900.00\nCoal,Hull,500.00\n"


@pytest.mark.parametrize(
    "foot",
    [
        "人民币合计,,2100.00",
        'Grand total (GBP),,"2,100.00"',
        ",,2100",
        "Kaikki yhteensä,,2100.00",
        ",Total,2100",
        "Total,3 cities,2100",
        "Total,,9999",
        "\nSumme,,2100",
        "Total,,2100\nAverage,,700\n\nSource: the depot's own books",
        "合计,,2100\n制表人：张三,,",
        "* Amounts leave out tax",
        "\nPrinted Monday",
    ],
)
def test_totals_and_notes_at_the_foot_are_no_records(read, foot):
    rows, codes, ok = read(LEDGER + foot)
    assert (column(rows, "Item"), ok) == (["Steel", "Rice", "Coal"], True)
    assert len(codes) == len([line for line in foot.split("\n") if line])


@pytest.mark.parametrize(
    "line",
    [
        "Total,Paris,650.00",
        "Total Energies,,650",
        "Sand,,650",
        "Sand,Bath,2100.00",
        "Sand,,",
        "Acme Ltd.,,",
    ],
)
def test_a_record_that_only_resembles_a_total_is_kept(read, line):
    assert len(read(LEDGER + line)[0]) == 4


def test_two_small_numbers_add_up_by_chance(read):
    assert len(read("Name,Team,Score\nAnn,A,50\nBob,B,50\nCyd,,100\n")[0]) == 3


def test_a_total_above_its_rows_is_no_record(read):
    rows, codes, _ = read("地区,吨\n合计,35\n成都,10\n重庆,25\n")
    assert (column(rows, "地区"), codes) == (["成都", "重庆"], ["total"])


def test_subtotals_are_skipped_all_through_a_table(read):
    text = "Region,Depot,Tonnes\n"
    for region in "abcdefghij":
        text += "".join(f"{region},{region}{d},{n}\n" for n, d in enumerate("xyz", 5))
        text += f"{region} 小计,,18\n"
    rows, codes, _ = read(text + "总计,,180\n")
    assert (sum(map(int, column(rows, "Tonnes"))), codes) == (180, ["total"] * 11)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("d,who,n|IT,Ann,10|IT,Bob,20|IT yhteensä,,30|HR,Cy,5|HR yhteensä,,5|HR,Di,1", 4),
        ("d,who,n|a,Ann,10.5|b,Bob,20|,Carried on,30.5|,Brought on,30.5|c,Cy,5|d,Di,7|e,Ed,1", 5),
        ("who,share,pay|Ann,33.3%,$100|Bob,33.3%,$100|Cy,33.3%,$101|Overall,100.0%,$301", 3),
        ("who,score,age|Ann,10,30|Bob,20,41|Cy,33,25|Di,17,24|Average,20,30", 4),
        ("品名,数量,金额|甲,1,100|乙,2,200|合计,3,300|制表人：张三,审核：李四,", 2),
        ("a,qty,sum|A,2,10.50|B,3,20.25|C,1,5|Łącznie,6,35.75", 3),
        ("a,b,n|A,X,100.5|B,Y,200|C,Z,50|Σύνολο,-,350.5", 3),
        ("a,b,n|甲,京,500|乙,沪,600|合计：1100元,,", 2),
        ("a,b,n|North,,300|North,Leeds,100|North,York,200|South,,12|South,Bath,5|South,Ely,7", 4),
        ("a,b,n|A,X,1|B,Y,2|Page 1 of 2,,|a,b,n|C,Z,3|D,Z,4|Page 2 of 2,,", 4),
        ("a,b,n|1,2,3|Ann,X,50|Bob,Y,60|Cy,Y,65", 3),
        ("a,b,n|A,X,500|B,Y,500|C,,1000|D,Z,700|E,Z,70", 5),
        ("a,b,n|Ann,X,5|Bo,Y,5|Bob,,10|D,Z,700|E,Z,70", 5),
        ("d,who,n|a,Ann,1|b,Bob,1|c,Cy,1|d,,3|e,Ed,2|f,Flo,9", 6),
    ],
)
def test_totals_are_known_by_their_figures(read, text, kept):
    assert len(read(text.replace("|", "\n"))[0]) == kept


@pytest.mark.parametrize("amounts", [(2.25, 4.5, 9, 13.5), (50, 100, 200, 300), (1, 2, 3, 4)])
def test_a_ledger_with_gaps_loses_no_line_to_a_chance_sum(read, amounts):
    pick = random.Random(3).choice
    lines = (f"{pick('AB')},{pick(['X', 'Y', 'Z', ''])},{pick(amounts)}\n" for _ in range(600))
    assert len(read("who,town,n\n" + "".join(lines))[0]) == 600


def test_a_table_of_words_under_one_of_figures_is_another(read):
    rows, _, _ = read("产品,单价\n苹果,3\n梨,4\n,\n员工,部门\n张三,销售\n李四,财务\n")
    assert [row["部门"] for row in rows if row.get("部门")] == ["销售", "财务"]


def test_curly_quotes_are_read_as_windows_wrote_them(read):
    text = "name,note\nBolt,Ann’s order\nNut,“rush” job\nPin,it’s late\nCap,don’t stack\n"
    assert read(text.encode("cp1252"))[0][1]["note"] == "“rush” job"


def test_any_unit_in_brackets_joins_its_heading(read):
    rows, _, _ = read("Sample,Mass,Temp\n,[g],[°C]\nA,1.2,20\nB,1.4,21\n")
    assert list(rows[0]) == ["Sample", "Mass (g)", "Temp (°C)"]


def test_the_total_of_a_table_too_long_to_sum_is_found(read, monkeypatch):
    monkeypatch.setattr(footers, "_MOST_UNSUMMED", 50)
    monkeypatch.setattr(tables, "BATCH", 30)
    rows, codes, _ = read("a,b,n\n" + "".join(f"x{n},y,3\n" for n in range(200)) + "Kaikki,,600")
    assert (len(rows), codes) == (200, ["total"])


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (",,-,$,,", "Price"),
        ("-,-,-,万元,-,-", "Price (万元)"),
        ("---,---,---,---,---,---", "Price"),
    ],
)
def test_a_line_of_units_or_marks_is_no_record(read, line, name):
    rows, codes, _ = read(f"Item,City,Count,Price,Note,By\n{line}\nSteel,Leeds,2,70,wet,Ann\n")
    assert (column(rows, name), len(codes)) == (["70"], 1)


@pytest.mark.parametrize(
    "second",
    [
        "Driver,Lorry,Age\nBob,Volvo,41\nAnn,Scania,35",
        "Our drivers\nDriver,Age\nBob,41\nAnn,35",
        "Driver,Lorry,Age,Since,Depot\n"
        + "Bob,Volvo,41,2001,North\nAnn,Scania,35,2009,South\n" * 3,
        "Driver,Lorry\nBob,Volvo\nAnn,Scania",
    ],
)
def test_two_tables_in_one_file_stay_two(read, second):
    rows, codes, ok = read(f"Cargo,City,Price\nSteel,Leeds,700\nRice,York,900\n\n{second}\n")
    assert column(rows, "Cargo")[:3] == ["Steel", "Rice", None]
    assert (column(rows, "Driver")[:4], ok) == ([None, None, "Bob", "Ann"], True)
    assert "another_table" in codes


@pytest.mark.parametrize(
    "line", ["Sand,Leeds,ask us", "Sand,Bath,面议", "Sand,Bath,", "Sand,Bath,2000"]
)
def test_a_blank_line_alone_ends_no_table(read, line):
    rows, codes, _ = read(f"{LEDGER}\n{line}\nOats,Ely,300\n")
    assert (len(column(rows, "Item")), all(column(rows, "Item")), codes) == (5, True, [])


def test_details_above_a_statement_are_no_table(read):
    rows, codes, _ = read(f"Account,12345678\nPeriod,June\n\n{LEDGER}")
    assert (len(rows), codes) == (3, ["above_header"] * 2)


def test_two_levels_of_header_saved_as_text_give_names_from_both(read):
    rows, _, _ = read("Port,Imports,,Exports,\n,Tonnes,Ships,Tonnes,Ships\nHull,10,1,20,2\n")
    assert list(rows[0]) == [
        "Port",
        *(f"{way} {what}" for way in ("Imports", "Exports") for what in ("Tonnes", "Ships")),
    ]


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_stray_quotation_marks_join_no_rows(read, separator):
    text = 'id|size|shelf\n1|"big one|a\n2|small|b\n3|5"|c\n4|"The" best|d\n'
    rows, codes, _ = read(text.replace("|", separator))
    assert (column(rows, "size"), codes) == (['"big one', "small", '5"', '"The" best'], [])


def test_a_cell_of_several_lines_stays_one(read):
    rows, _, ok = read('name,address\nAnn,"1 High St, Leeds\nUK, LS1"\nBob,York\n')
    assert (column(rows, "address"), ok) == (["1 High St, Leeds\nUK, LS1", "York"], True)


@pytest.mark.parametrize("line", ["some text", "some text, and more, to come"])
def test_a_cell_past_the_limit_costs_only_its_row(read, monkeypatch, line):
    monkeypatch.setattr(delimited, "MAX_CELL", 1000)
    cell = f"{line}\n" * 700
    rows, codes, ok = read(f'id,text,by\n1,a,Ann\n2,"{cell}",Bob\n3,c,Cyd\n')
    assert (column(rows, "id"), codes, ok) == (["1", "3"], ["long_cell"], False)


def test_formulas_that_only_keep_text_are_that_text(read):
    rows, _, _ = read('="Code",Sum,Note\n="00600",="1,250.00",a="b"\n"=""00601""",2,=1+1\n')
    assert rows == [
        {"Code": "00600", "Sum": "1,250.00", "Note": 'a="b"'},
        {"Code": "00601", "Sum": "2", "Note": "=1+1"},
    ]


def test_options_settle_a_doubt(read):
    text = "Ann,Leeds\nBob,York\nCyd,Hull\n"
    assert column(read(text, "a.csv", no_header=True)[0], "column 1") == ["Ann", "Bob", "Cyd"]
    assert read(text, "b.csv", header_row=2)[0] == [{"Bob": "Cyd", "York": "Hull"}]
    assert read(text, "c.csv", header_row=9) == ([], ["no_header_row"], False)
    with pytest.raises(UsageError):
        read(text, header_row=1, no_header=True)


def test_a_file_is_not_held_twice_under_two_readings(read):
    text = "Ann,Leeds\nBob,York\nCyd,Hull\n"
    first = read(text, no_header=True)
    assert read(text) == first
    assert read(text, header_row=2) == ([], ["read_otherwise"], False)


def test_random_tables_lose_no_row_to_their_surroundings(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "BATCH", 7)
    rng, path = random.Random(1), tmp_path / "table.csv"
    makers = [
        lambda: str(rng.randrange(100, 9999)),
        lambda: f"{rng.randrange(1, 999)}.{rng.randrange(10, 99)}",
        lambda: f"2025-0{rng.randrange(1, 9)}-1{rng.randrange(9)}",
        lambda: rng.choice(["Leeds", "York", "成都", 'say "when"', "a, b", "two\nlines", ""]),
    ]
    for _ in range(200):
        kinds = [makers[0], *rng.choices(makers, k=rng.randrange(2, 6))]
        header = [f"name {letter}" for letter in "abcdefg"[: len(kinds)]]
        body = [[make() for make in kinds] for _ in range(rng.randrange(2, 40))]
        lines = [*[["Report for June"], []][: rng.randrange(3)], header]
        for row in body:
            lines += [row, *[[]] * (rng.random() < 0.1), *[header] * (rng.random() < 0.05)]
        lines += [[], ["Printed by: the depot"]] * rng.randrange(2)
        csv.writer(text := io.StringIO(), delimiter=rng.choice(",;\t")).writerows(lines)
        path.write_bytes(text.getvalue().encode())
        found = tables.tables(InputFile.at(path), lambda _: None)
        read = [(table.header, [row for _, row in table.rows]) for table in found]
        assert read == [(header, body)], text.getvalue()


def beside(*blocks):
    grids = [[line.split(",") for line in block.split("\n")] for block in blocks]
    widths = [max(map(len, grid)) + 1 for grid in grids]
    return "\n".join(
        ",".join(
            cell
            for row, width in zip(rows, widths, strict=True)
            for cell in (row + [""] * width)[:width]
        )
        for rows in zip_longest(*grids, fillvalue=[])
    )


def tables_in(text, **options):
    data, losses = text.encode(), []
    file = InputFile("a.csv", ".csv", len(data), 0, lambda: io.BytesIO(data))
    found = tables.tables(file, losses.append, tables.TableOptions(**options))
    texts = ["\n".join(map(",".join, [t.header, *(row for _, row in t.rows)])) for t in found]
    assert not any(remark.failed for remark in losses)
    return texts


CARGO = "Cargo,City,Price\nSteel,Leeds,700\nRice,York,900\nOats,Ely,350\nSalt,Bath,20"
DRIVERS = "Driver,Lorry,Age\nBob,Volvo,41\nAnn,Scania,35\nEve,MAN,52\nTom,DAF,29"


@pytest.mark.parametrize(
    "blocks",
    [
        (CARGO, DRIVERS),
        (CARGO, "Year,Rate\n2024,1.5\n2025,1.7"),
        ("司机,年龄\n张三,41\n李四,35", CARGO),
        (CARGO, CARGO.replace("00", "50")),
        (CARGO, DRIVERS, "Port,Ships\nHull,4\nDover,9"),
        (CARGO + "".join(f"\nLot {n},Hull,{n}" for n in range(2500)), DRIVERS),
    ],
    ids=lambda blocks: blocks[-1][:6],
)
def test_tables_side_by_side_stay_apart(blocks):
    assert tables_in(beside(*blocks)) == list(blocks)
    assert len(tables_in(beside(*blocks), header_row=1)) == 1


def test_tables_side_by_side_may_have_titles_and_others_below():
    wide = "Port,Ships,Berths,Cranes,Staff\nHull,4,2,7,80\nDover,9,3,1,65"
    text = beside(f"Loads\n{CARGO}\nTotal,,1970", f"\nOur people\n{DRIVERS}")
    assert tables_in(f"{text}\n\n{wide}") == [CARGO, DRIVERS, wide]


def test_tables_side_by_side_may_share_a_blank_line_and_a_line_of_totals():
    lines = beside(CARGO, DRIVERS).split("\n")
    text = "\n".join([*lines[:2], "", *lines[2:], "Total,,1970,,,,157"])
    assert [table.split("\n")[:5] for table in tables_in(text)] == [
        CARGO.split("\n"),
        DRIVERS.split("\n"),
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "Tonnes,Change\n4,1%\n9,2%\n3,5%\n7,1%",
        "Note,Checked\nlate,2026-01-02\n,\nwet,2026-01-05\n,",
        "Note,Checked\n,\nlate,2026-01-02\n,\nwet,2026-01-05",
        "Agent,Street\nBob,High St\nAnn,Mill Lane\nEve,The Quay\nTom,Old Road",
    ],
)
def test_an_empty_column_alone_divides_no_table(rest):
    assert len(tables_in(beside(CARGO, rest))) == 1


def test_years_head_columns_in_which_a_few_figures_look_like_years(read):
    rows, codes, _ = read("Land,2022,2023\nPeru,2010,1980\nChile,1500,1700\nCuba,900,950\n")
    assert (column(rows, "2022"), codes) == (["2010", "1500", "900"], [])


@pytest.mark.parametrize("at", [0, 3])
def test_a_row_of_several_sums_is_a_total_whatever_it_is_called(read, at):
    lines = ["南京,100,10,7", "苏州,200,25,8", "无锡,350,30,9"]
    lines.insert(at, "全省,650,65,24")
    rows, codes, _ = read("\n".join(["地区,产量,面积,户数", *lines]))
    assert (column(rows, "地区"), codes) == (["南京", "苏州", "无锡"], ["total"])


@pytest.mark.parametrize(
    "content",
    [
        "name,qty,price\nx,1,2.5\ny,2,3.5\nname,price,qty\nz,4.5,9\n",
        "\ufeffname,qty,price\nx,1,2.5\ny,2,3.5\n\ufeffname,qty,price\nz,9,4.5\n\x1a",
        "name,qty,price\n--,----,-----\nx,1,2.5\ny,2,3.5\nz,9,4.5\n",
        "# Made by Depot, v2, Leeds\n# In tonnes\nname,qty,price\nx,1,2.5\ny,2,3.5\nz,9,4.5\n",
        "name,qty,price\n名称,数量,价格\nx,1,2.5\ny,2,3.5\nz,9,4.5\n",
        "Statement\nAccount: 7\nAll lines\nname,qty,price\nx,1,2.5\ny,2,3.5\nz,9,4.5\n"
        "Lines: 3\nPrinted: Monday\nBy: Ann\n",
    ],
    ids=["rearranged", "joined", "ruled", "comments", "bilingual", "among notes"],
)
def test_only_records_are_kept_and_each_cell_under_its_own_name(read, content):
    rows, _, ok = read(content)
    assert (column(rows, "qty"), ok) == (["1", "2", "9"], True)


def test_one_column_with_decimal_commas_is_not_split(read):
    assert column(read("Preis\n1,5\n2,75\n3\n1.200,10\n")[0], "Preis") == [
        "1,5",
        "2,75",
        "3",
        "1.200,10",
    ]


@pytest.mark.parametrize(
    "foot",
    [
        "Netto,,2100.00\nMwSt 19%,,399.00\nBrutto,,2499.00",
        "Subtotal,,2100\nCarriage,,25\nDiscount,,100\nTo pay,,2025",
        "合计,,2100\n税额,,273",
    ],
)
def test_tax_and_what_is_due_under_a_total_are_no_records(read, foot):
    rows, codes, _ = read(LEDGER + foot)
    assert (len(rows), codes) == (3, ["total"] * len(foot.splitlines()))


@pytest.mark.parametrize(
    ("foot", "kept"),
    [
        ("VAT 20%,320\nDue,1920", []),
        ("Coal,1600\nSalt,55", ["Coal", "Salt"]),
        ("Coal,50\nSalt,50\nSubtotal,100\nTotal,1700", ["Coal", "Salt"]),
    ],
)
def test_in_two_columns_only_arithmetic_shows_a_line_under_a_total(read, foot, kept):
    rows, _, _ = read("Item,Amount\nSteel,700\nRice,900\nTotal,1600\n" + foot)
    assert column(rows, "Item") == ["Steel", "Rice", *kept]


@pytest.mark.parametrize("types", ["string,VARCHAR(20),float64", "文本,字符型,数值"])
def test_a_row_of_types_is_no_record(read, types):
    rows, codes, _ = read(LEDGER.replace("\n", f"\n{types}\n", 1))
    assert (len(rows), codes) == (3, ["no_record"])


def test_the_labels_of_sections_are_told(read):
    rows, codes, _ = read("Item,City,Qty\nFruit,,\nPear,Hull,2\nVeg,,\nLeek,Ely,3\nKale,Ely,4\n")
    assert (len(rows), codes) == (5, ["section_labels"])


@pytest.mark.parametrize(
    ("below", "count", "code"),
    [
        ("Supplier,Town,Contact\nAcme,Bath,Ann\nBolt Co,Ely,Bob", 6, "may_be_header"),
        ("Tin,Bath,sold\nLead,Ely,gone\nZinc,Rye,none left", 6, "may_be_header"),
        ("Day,Lorries,Driver\n2026-01-02,4,Ann\n2026-01-03,5,Bob", 5, "another_table"),
        ("Driver,Lorry,Age\nAnn,Volvo,40\nBob,Scania,52", 6, "may_be_header"),
        ("Salt,York,ask us\nTin,Hull,40\nZinc,Leeds,52", 6, None),
    ],
)
def test_a_header_with_no_blank_line_above_it_is_found_or_told(read, below, count, code):
    rows, codes, _ = read(LEDGER + below)
    assert (len(rows), codes) == (count, [code] if code else [])


@pytest.mark.parametrize(("name", "frame"), [("a.jsonl", "{0}\n{0}\n"), ("a.json", "[{0}]")])
def test_a_key_that_comes_twice_keeps_both_values(read, name, frame):
    item = '{"tel": "1", "at": "9:30", "tel": "2", "tel_2": "3", "n": {"a": 1, "a": 2, "a": 1}}'
    expected = {"tel": "1", "at": "9:30", "tel_3": "2", "tel_2": "3", "n.a": "1", "n.a_2": "2"}
    assert read(frame.format(item), name)[0][0] == expected


def test_a_cell_of_nested_json_is_the_same_from_a_file_and_from_a_page(read):
    items = [{"id": n, "parts": [{"count": n, "zip": "10001"}]} for n in range(3)]
    rows, _, _ = read(json.dumps(items), "a.json")
    assert rows[1]["parts"] == '[{"count": 1, "zip": "10001"}]'
    assert gleanery.extract(json.dumps(items), "https://a.example/").records == rows
