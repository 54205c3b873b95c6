import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.text.fold import fold
from gleanery.text.pipeline import Pipeline
from gleanery.text.places import place
from gleanery.text.vocabulary import Term, Vocabulary
from gleanery.values.in_text import Figure, in_digits, read_figure

pipeline = Pipeline()


def test_folding_evens_out_width_case_script_and_unseen_marks():
    assert fold("ＬＴＬ貨\u200b運，Straße") == "ltl货运,strasse"


def test_domain_words_are_kept_whole_and_found_inside_longer_ones():
    assert pipeline.words("高欄車拉9.6m鋼材, C++!") == ["高栏车", "拉", "9.6", "m", "钢材", "c++"]
    assert "工程" in pipeline.cut("在建工程", inner=True)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("冷链车", "Refrigerated trucks"),
        ("the running pumps", "run pump"),
        ("7500公斤 ¥900", "7.5吨 900块"),
        ("九米六平板 30t", "9.6m 平板货车 30吨"),
    ],
)
def test_other_ways_of_saying_it_give_the_same_terms(one, other):
    assert pipeline.terms(one) == pipeline.terms(other) != []


def test_built_in_terms_leave_other_fields_alone():
    assert pipeline.terms("华为平板 5G 快递") == ["华为", "平板", "5", "g", "快递"]
    assert pipeline.terms("It contains a pressure distribution") == [
        "contain",
        "pressur",
        "distribut",
    ]


def test_one_user_s_words_do_not_reach_another_pipeline():
    own = Pipeline(Vocabulary([Term("蓝色大桶", ("吨桶",))]))
    assert own.terms("出售吨桶") == own.terms("出售蓝色大桶") == ["出售", "蓝色大桶"]
    assert "蓝色大桶" not in pipeline.words("出售蓝色大桶")


def test_common_words_are_less_rare():
    assert pipeline.rarity("中国") < pipeline.rarity("螺纹钢")


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("浙江宁波", "宁波市"),
        ("浙江省 - 宁波市", "宁波市"),
        ("西安", "西安市"),
        ("襄樊", "襄阳市"),
        ("广西", "广西壮族自治区"),
        ("延边州", "延边朝鲜族自治州"),
        ("河南省郑州市市辖区", "郑州市"),
        ("北京朝阳", "北京市朝阳区"),
        ("辽宁朝阳", "朝阳市"),
        ("朝阳", "朝阳"),
        ("吉林", "吉林"),
        ("成都北京", None),
        ("成都小吃", None),
    ],
)
def test_a_place_has_one_name_and_a_doubtful_one_is_not_guessed(written, standard):
    assert place(written) == standard


@pytest.mark.parametrize(
    ("written", "figure"),
    [
        ("31000公斤", Figure("weight", "31", "t")),
        ("9米6", Figure("length", "9.6", "m")),
        ("1.1万元", Figure("money", "11000", "元")),
        ("5月8号", Figure("date", "05-08")),
        ("2月29日", Figure("date", "02-29")),
        ("2025-05-08 06:30", Figure("date", "05-08", "", "2025", "06:30:00")),
        ("2025年5月", None),
        ("3天前", None),
        ("00601", None),
    ],
)
def test_figures_are_read_onto_one_scale(written, figure):
    assert read_figure(written) == figure


def test_numerals_before_a_unit_become_digits():
    said = "十七米五 两千五元 一万二千元 一百零五吨 七八吨 三门峡"
    assert in_digits(said) == "17.5米 2500元 12000元 105吨 七八吨 三门峡"


@given(st.text())
def test_any_text_gives_words_with_no_spaces(text):
    assert all(word.split() == [word] for word in pipeline.words(text))
    assert all(pipeline.terms(text))
