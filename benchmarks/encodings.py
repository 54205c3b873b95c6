"""How often a small table in an old encoding is read as typed, by the weight of code pages.

    python -m benchmarks.encodings

The tables are invented: five rows under an English header, as price lists and address books are.
"""

import random

from gleanery.pages import encodings

CELLS = {
    "cp1252": "£10|£3.50|€25|25°C|½ kg|5µm|12m²|¥800|it’s|ACME®|2×4|A–Z|café|Müller|Köln|Straße"
    "|São Paulo|Málaga|Niño|Ørsted|crème|Zoë|Åre",
    "cp1250": "Łódź|Gdańsk|Wrocław|Poznań|śruba|10 zł|Plzeň|České Budějovice|Győr|Braşov|Šibenik",
    "cp1254": "İstanbul|Eskişehir|Muğla|Diyarbakır|çelik|buğday|Şanlıurfa",
    "cp1251": "Москва|Казань|сталь|пшеница|Иванов",
    "gbk": "成都|重庆|钢材|水泥|张三|3200元|面议",
    "big5": "台北市|高雄市|鋼材|運費|陳先生",
    "cp932": "東京|おおさか|鉄鋼|運賃|ボルト",
    "cp949": "서울|부산|철강|운임",
}
WEIGHTS = (1, 0.85, 0.7, 0.5)
TABLES = 200


def table(rng, cells):
    """From one to all of its five rows have a cell that is not ASCII."""
    chosen = rng.choices(cells, k=rng.randint(1, 5))
    plain = ["Bolt", "Nut", "Washer", "Leeds", "steel coil"]
    rows = (f"{rng.choice(plain)},{cell},{rng.randrange(999)}\n" for cell in (chosen + plain)[:5])
    return "item,detail,count\n" + "".join(rows)


def is_read(text, encoding):
    data = text.encode(encoding)
    return data.decode(encodings.detect_encoding(data) or "ascii", "replace") == text


def main():
    print(f"{'weight':8}", *(f"{name:>7}" for name in CELLS))
    for weight in WEIGHTS:
        encodings.WINDOWS, rng = weight, random.Random(1)
        shares = (
            sum(is_read(table(rng, cells.split("|")), name) for _ in range(TABLES)) / TABLES
            for name, cells in CELLS.items()
        )
        print(f"{weight:<8}", *(f"{share:7.2f}" for share in shares))


if __name__ == "__main__":
    main()
