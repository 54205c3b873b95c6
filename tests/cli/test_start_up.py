"""What every command loads before it runs."""

import os


def test_help_loads_no_store_and_no_catalog(cli):
    imports = cli("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "gleanery.messages" in imports
    assert "gleanery.store" not in imports
    assert "tomllib" not in imports
