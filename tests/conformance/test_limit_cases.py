"""The very large conformance cases are exactly what their generator writes."""

from tools.limit_cases import SPECS, files


def test_the_generator_reproduces_every_file_of_limit_cases():
    generated = files()
    assert set(generated) == set(SPECS.glob("*/cases/limits.json"))
    assert [path for path, text in generated.items() if path.read_text(encoding="utf-8") != text] == []
