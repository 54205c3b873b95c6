import json
from collections import Counter

import pytest
import xlsxwriter

from gleanery.errors import FormatError, NotFoundError, UsageError
from gleanery.store import vocabulary
from gleanery.text.vocabulary import BUILT_IN, Term, Vocabulary, built_in_terms, key

POTATO = Term("马铃薯", ("土豆", "洋芋"))


def test_each_built_in_name_belongs_to_one_term():
    names = Counter(name for term in built_in_terms() for name in set(map(key, term.names())))
    assert max(names.values()) == 1


def test_synonyms_cross_languages_and_narrower_terms_go_one_way():
    assert {"冷藏车", "refrigerated truck"} <= set(BUILT_IN.synonyms("冷鏈車"))
    assert BUILT_IN.synonyms("containers") == ["集装箱"]
    assert "wing van" in BUILT_IN.narrower("厢车")
    assert "厢式货车" not in BUILT_IN.synonyms("飞翼车") + BUILT_IN.narrower("飞翼车")


def test_an_ambiguous_name_counts_only_in_context():
    assert BUILT_IN.find("平板") is None
    assert BUILT_IN.find("平板", in_context=True).name == "平板货车"


def test_own_terms_extend_built_in_ones_or_take_a_name_from_them():
    own = Vocabulary([Term("冷链车", ("雪柜车",)), Term("平板电脑", ("平板",)), Term("速递")])
    assert {"冷藏车", "冷链车"} <= set(own.synonyms("雪柜车"))
    assert own.synonyms("平板", in_context=True) == ["平板电脑"]
    assert "速递" not in own.synonyms("快递")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "term,variants\n马铃薯,土豆|洋芋\n"),
        ("a.csv", "Term,Synonyms\r\n马铃薯,土豆,洋芋\r\n"),
        ("a.csv", "我们的词表\n\n别名;标准词\n土豆、洋芋;马铃薯\n"),
        ("a.csv", "term,variant\n马铃薯,土豆\n马铃薯,洋芋\n"),
        ("a.csv", "马铃薯,土豆,洋芋\n"),
        ("a.txt", "term\tvariants\n马铃薯\t土豆, 洋芋\n"),
        ("a.txt", "# vegetables\n\n马铃薯, 土豆, 洋芋\n"),
        ("a.txt", "土豆, 洋芋 => 马铃薯\n"),
    ],
)
def test_files_as_people_keep_them_give_the_same_term(workspace, tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    assert workspace.import_terms(tmp_path / name).added == 1
    assert workspace.vocabulary(built_in=False) == [POTATO]


def test_a_workbook_imported_twice_changes_nothing(workspace, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["术语", "同义词"])
        sheet.write_row(1, 0, ["马铃薯", "土豆，洋芋"])
    workspace.import_terms(tmp_path / "a.xlsx")
    version = vocabulary.version(workspace._store)
    again = workspace.import_terms(tmp_path / "a.xlsx")
    assert (again.added, again.changed, again.unchanged) == (0, 0, 1)
    assert vocabulary.version(workspace._store) == version
    assert workspace.vocabulary("洋芋") == [POTATO]


def test_solr_escapes_and_one_to_many_mappings(workspace, tmp_path):
    (tmp_path / "a.txt").write_text("Acme\\, Inc, Acme Corp\nfruit => apple, pear\n")
    workspace.import_terms(tmp_path / "a.txt")
    assert workspace.vocabulary(built_in=False) == [
        Term("Acme, Inc", ("Acme Corp",)),
        Term("fruit", narrower=("apple", "pear")),
    ]


def test_a_bad_line_is_reported_and_the_rest_kept(workspace, tmp_path):
    (tmp_path / "a.csv").write_text("term,variants\n马铃薯,土豆|洋芋\n花生,土豆\n,番茄\n", "utf-8")
    remarks = workspace.import_terms(tmp_path / "a.csv").remarks
    assert [(remark.line, remark.failed) for remark in remarks] == [(3, True), (4, True)]
    assert "already a name of '马铃薯'" in remarks[0].message
    assert workspace.vocabulary(built_in=False) == [POTATO]


def test_terms_can_be_extended_replaced_and_removed(workspace):
    workspace.add_term("马铃薯", ["土豆"])
    assert workspace.add_term(" 馬鈴薯", ["洋芋", "土豆"]).variants == POTATO.variants
    assert workspace.add_term("马铃薯", ["山药蛋"], replace=True).variants == ("山药蛋",)
    workspace.remove_terms(["马铃薯"])
    assert workspace.vocabulary(built_in=False) == []


def test_bad_input_is_explained(workspace, tmp_path):
    (tmp_path / "empty.txt").write_text("# nothing\n")
    with pytest.raises(FormatError, match="holds no terms"):
        workspace.import_terms(tmp_path / "empty.txt")
    with pytest.raises(NotFoundError, match="no file"):
        workspace.import_terms(tmp_path / "missing.csv")
    with pytest.raises(NotFoundError, match="built-in"):
        workspace.remove_terms(["冷藏车"])
    with pytest.raises(UsageError, match="letter or digit"):
        workspace.add_term("土豆", ["?!"])


def test_the_command_adds_imports_lists_and_removes(cli, tmp_path):
    (tmp_path / "a.txt").write_text("sofa, couch\n")
    assert "马铃薯 = 土豆" in cli("vocabulary", "add", "马铃薯", "土豆").stderr
    assert "1 term added" in cli("vocabulary", "import", "a.txt").stderr
    assert "couch" in cli("vocabulary", "list", "SOFA").stdout
    cli("vocabulary", "remove", "sofa")
    listed = json.loads(cli("vocabulary", "list", "--own", "--json").stdout)
    assert [term["name"] for term in listed] == ["马铃薯"]
