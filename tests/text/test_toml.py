import pytest

from gleanery.text.toml import read_toml


def test_a_mark_and_many_dots_in_values_are_read():
    addresses = [f"https://www.example.org/{n}.html" for n in range(200)]
    assert read_toml(f"\ufeffa.b = {addresses}") == {"a": {"b": addresses}}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("\n" + "a.'b' . \"c\"." * 10_000 + "d = 1", r"dots \(at line 2\)"),
        ("a = " + "[" * 100_000, "nest too deeply"),
        ("a = " + "9" * 5000, "digits"),
    ],
    ids=["dotted", "nested", "long number"],
)
def test_what_would_overwhelm_the_parser_is_refused(text, problem):
    with pytest.raises(ValueError, match=problem):
        read_toml(text)
