import re

from tests.support import ROOT


def docs_app(folder):
    """Save the FastAPI app that the docs show, and return its path."""
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    path = folder / "app.py"
    path.write_text(re.search("```python app.py\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    return path
