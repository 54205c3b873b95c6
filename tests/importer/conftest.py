import pytest


@pytest.fixture
def read(workspace, tmp_path):
    """Import some content, and return the records' filled cells, the remarks' codes and `ok`."""

    def import_content(content, name="file.csv", **options):
        path = tmp_path / name
        if hasattr(content, "save"):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        report = workspace.import_files(path, **options)
        rows = [
            {name: cell for name, cell in record.fields.items() if cell}
            for collection in report.collections
            for record in workspace.records(collection)
        ]
        codes = [remark.message.code.partition(".")[2] for remark in report.remarks]
        return rows, codes, report.ok

    return import_content
