from tests.faults.conftest import no_drawing  # noqa: F401
