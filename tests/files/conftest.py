import pytest

from pcagui import read_table


@pytest.fixture
def read(tmp_path):
    """Read this text, or these bytes, from a file."""

    def read_content(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read_content
