from collections.abc import Iterator

import pytest


@pytest.fixture(scope="session", autouse=True)
def _own_tables(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Keeps the tests, and the processes that they start, out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILEWISE_TABLES", str(tmp_path_factory.mktemp("tables")))
        yield
