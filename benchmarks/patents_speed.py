"""How fast patents are parsed, imported and analysed, beside patentometria, and how memory grows.

    python -m benchmarks.patents_speed [--families 50000] [--rounds 3]

The families are the real ones, repeated under new numbers and names, in files of 1,000.
"""

import argparse
import re
import sys
import zipfile
from itertools import cycle, islice

from benchmarks.common import GLEANERY, run, scratch
from benchmarks.patents import DATA, as_tab_text, split_records

# Both time the reading of the files and the parse, and leave out their imports.
OURS = """
import sys, time, pathlib, chardet
from gleanery.patents import formats
from gleanery.readers import files, sniff
start, count = time.process_time(), 0
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    found = sniff.sample(files.InputFile.at(path))
    file = formats.PatentFile(found.file, formats.format_of(found))
    count += sum(hasattr(item, "tables") for item in formats.read(file))
print(count, time.process_time() - start)
"""
PEER = """
import sys, time, pathlib
from core.parsers.derwent import parse
start, count = time.process_time(), 0
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    count += len(parse(path.read_text("utf-8"), "benchmark"))
print(count, time.process_time() - start)
"""


def varied(record, copy):
    """Give each copy numbers and names of its own, so that citations and owners do not pile up."""
    tail, letters = f"{copy % 100:02}", chr(65 + copy % 26) + chr(65 + copy // 26 % 26)
    changes = dict.fromkeys(("PN", "PD", "AD", "CP", "CR"), (r"\d\d(?=-[A-Z]\d?\b)", tail))
    changes |= dict.fromkeys(("AU", "AE"), (r"^( *\w+)", rf"\1{letters}"))
    return record | {
        tag: [re.sub(*change, line) for line in record[tag]]
        for tag, change in changes.items()
        if tag in record
    }


def write_families(folder, count):
    real = [r for path in sorted(DATA.glob("derwent/clarivate_2018*")) for r in split_records(path)]
    renamed = (
        varied(record, n // len(real)) | {"GA": [f"2030{n:06}"], "UT": [f"DIIDW:2030{n:06}"]}
        for n, record in enumerate(islice(cycle(real), count))
    )
    for name in ("tagged", "tab"):
        (folder / name).mkdir()
    for number, records in enumerate(iter(lambda: list(islice(renamed, 1000)), [])):
        bodies = (
            "".join(f"{tag} " + "\n".join(lines) + "\n" for tag, lines in r.items())
            for r in records
        )
        tagged = (
            "FN Web of Science\nVR 1.0\n" + "".join(f"PT P\n{body}ER\n\n" for body in bodies) + "EF"
        )
        (folder / "tagged" / f"{number:03}.txt").write_text(tagged, "utf-8-sig")
        (folder / "tab" / f"{number:03}.txt").write_text(as_tab_text(records), "utf-8")


def parse_seconds(script, folder, count):
    parsed, seconds = run(sys.executable, "-c", script, folder).output.split()
    assert int(parsed) == count, f"{parsed} of {count} families were parsed"
    return float(seconds)


def imported(*arguments, first=None):
    with scratch() as workspace:
        if first:
            run(*GLEANERY, "import", first, "-w", workspace)
        return run(*GLEANERY, "import", *arguments, "-w", workspace)


def families(folder, count, rounds):
    write_families(folder, count)
    parsers = {
        "patentometria, tab text": (PEER, "tab"),
        "gleanery, tagged text": (OURS, "tagged"),
        "gleanery, tab text": (OURS, "tab"),
    }
    seconds, imports = {name: [] for name in parsers}, []
    for n in range(rounds):
        for name, (script, form) in parsers.items():
            seconds[name].append(parse_seconds(script, folder / form, count))
        imports.append(run(*GLEANERY, "import", folder / "tagged", "-w", folder / f"data{n}"))
    peer = min(seconds["patentometria, tab text"])
    for name, times in seconds.items():
        best = min(times)
        print(f"parse, {name}: {best:.2f} s, {count / best:,.0f} a CPU second, {peer / best:.2f}x")
    for name, cost in (
        ("one process", min(imports, key=lambda cost: cost.cpu)),
        ("--processes 2", imported(folder / "tagged", "--processes", 2)),
    ):
        print(
            f"whole import, {name}: {cost.cpu:.2f} s CPU ({cost.cpu / peer:.2f} of the peer's),"
            f" {cost.wall:.2f} s wall, {cost.megabytes:.0f} MB"
        )
    cost = run(*GLEANERY, "patents", "stats", "-o", folder / "report", "-w", folder / "data0")
    print(f"full report: {cost.cpu:.1f} s CPU, {cost.wall:.1f} s wall, {cost.megabytes:.0f} MB")


def zipped(path, pieces):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("data", "w") as member:
            for piece in pieces:
                member.write(piece.encode())
        return archive.getinfo("data").file_size >> 20


def bulk(folder):
    grant = DATA / "uspto/fulltext/grant_us10000000b2_14643719.xml"
    text, path = grant.read_text("utf-8"), folder / "bulk.zip"
    for count in (500, 5000):
        size = zipped(
            path, (text.replace(">10000000<", f">{10_000_000 + n}<") for n in range(count))
        )
        cost = imported(path)
        print(
            f"bulk XML, {count:,} grants, {size} MB: {cost.cpu:.1f} s CPU, {cost.megabytes:.0f} MB"
        )
    for count in (500_000, 5_000_000):
        rows = (
            f'"{11_000_000 + n // 20}"\t{n % 20}\t"{9_990_000 + n % 20_011}"\t"cited by examiner"\n'
            for n in range(count)
        )
        header = "patent_id\tcitation_sequence\tcitation_patent_id\tcitation_category\n"
        size = zipped(path, [header, *iter(lambda rows=rows: "".join(islice(rows, 10_000)), "")])
        cost = imported(path, first=grant)
        print(
            f"citations, {count:,} rows, {size} MB: {cost.cpu:.1f} s CPU, {cost.megabytes:.0f} MB"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--families", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=3, help="the best of so many is shown")
    parser.add_argument("--no-bulk", action="store_true", help="leave out the bulk files")
    arguments = parser.parse_args()
    with scratch() as folder:
        families(folder, arguments.families, arguments.rounds)
        if not arguments.no_bulk:
            bulk(folder)


if __name__ == "__main__":
    main()
