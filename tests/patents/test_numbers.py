import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.patents.filings import spelled
from gleanery.patents.numbers import derwent_key, ipc, key

SPELLINGS = {
    "US10000000": [
        "US10000000-B2",
        "10,000,000",
        "US 10,000,000 B2",
        "us10000000b2",
        "US-10000000-B2",
        "U.S. Pat. No. 10,000,000",
    ],
    "US6859910": ["06859910", "US06859910B2", "ＵＳ６８５９９１０"],
    "US20050123456": ["US2005123456-A1", "US20050123456-A1", "2005/0123456", "US 2005/0123456 A9"],
    "USD393040": ["US393040-S", "D0393040", "D. 393040", "Des. 393,040", "USD393040S1"],
    "USRE35632": ["US35632-E", "RE35,632", "Re. 35632", "USRE035632E", "RE35632-E"],
    "USH2287": ["US2287-H", "H002287"],
    "USPP12345": ["US12345-P2", "PP12345"],
    "WO1999058951": ["WO9958951-A1", "WO 99/58951", "WO1999058951A1"],
    "EP92975": ["EP92975-A", "EP 0 092 975 B1"],
    "KR20200123426": ["KR2020123426-A", "KR20200123426A"],
    "KR2162347": ["KR2162347-B1", "KR102162347B1", "KR 10-2162347", "KR1021623470000*"],
    "KR20220110691": ["KR2022110691-A", "KR 10-2022-0110691", "KR1020220110691A"],
    "KR19980051177": ["KR98051177-A", "KR980051177A", "KR1019980051177"],
    "KR495449-U": ["KR495449-Y1", "KR200495449Y1", "KR 20-0495449"],
    "TW693022": ["TW693022-B1", "TWI693022B", "TW I693022"],
    "TW599370-U": ["TW599370-U", "TWM599370U", "TW M599370"],
    "JP2007088222": ["JP2007088222-A", "JP2007-88222", "JP 2007-088222 A", "特開2007-88222"],
    "JP06204593-A": [
        "JP06204593-A",
        "JP6204593-A",
        "JPH06204593A",
        "JP H6-204593",
        "特開平6-204593",
    ],
    "JP07056632-A": ["JPH0756632A", "JP07056632-A", "JP1995056632"],
    "JP05503427-A": ["JP05503427-W", "JPH05503427A"],
    "JP62022425-B": ["JP87022425-B", "JPS6222425B2"],
    "JP5753641-B": ["JP5753641-B2", "特許第5753641号"],
    "DE4019197": ["DE4019197-A1", "DE000004019197"],
    "AU2000060827": ["AU200060827-A", "AU 2000/060827 A"],
    "SG11201608137": ["SG11201608137-A1", "SG 11201608137T A"],
    "DE102014212746": ["DE 102014212746 A8 20150430", "DE 10 2014 212 746 A1"],
    "CN109723557": ["CN109723557-A", "CN109723557B", "cn109723557"],
}


@pytest.mark.parametrize("expected", SPELLINGS)
def test_every_usual_spelling_gives_one_key(expected):
    assert {key(spelling) for spelling in SPELLINGS[expected]} == {expected}


@pytest.mark.parametrize(
    "number",
    ["US33452-A", "US31337-H1", "US15896156-B", "US456905-I5", "US6634380-N", "US11222333-N"],
)
def test_a_doubtful_derwent_number_joins_no_patent(number):
    assert derwent_key(number) == number


def test_a_japanese_application_is_not_the_grant_with_its_digits():
    assert derwent_key("JP2123456-A") != derwent_key("JP2123456-B2")


def test_ipc_loses_the_groups_zeros_and_never_the_subgroups():
    assert [ipc("H01S-003/08"), ipc("G06F017/00")] == ["H01S 3/08", "G06F 17/00"]


@given(st.from_regex(r"(US|WO|EP|KR|JP|CN|DE)[1-9][0-9]{3,10}-[ABESU][12]?", fullmatch=True))
def test_a_key_is_its_own_key(number):
    assert key(derwent_key(number)) == derwent_key(number)


@given(st.text("USDREP0123456789-/ ,.AB", max_size=16))
def test_any_text_gives_a_key_or_none(text):
    assert key(text) is None or key(text)[:2].isalpha()


@pytest.mark.parametrize("office", ["TW", "CA", "UA", "CN"])
def test_a_filing_with_no_number_is_named_by_its_office(office):
    assert spelled("", office) == office
