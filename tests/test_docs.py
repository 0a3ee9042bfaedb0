import json
import re
from pathlib import Path

import pytest

from qtgames.records.open_file import open_file

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).is_file()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_leads_to_its_heading(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    links = re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [(file, anchor) for file, anchor in links if anchor not in anchors(page.parent / (file or page.name))] == []


def test_the_sample_files_of_the_formats_page_open(tmp_path):
    opened = []
    for sample in re.findall(r"```json\n(.*?)```", (ROOT / "docs" / "formats.md").read_text("utf-8"), re.DOTALL):
        (tmp_path / "sample").write_text(json.dumps(json.loads(sample)))
        opened.append(open_file(str(tmp_path / "sample")).format)
    assert opened == ["qtgames.tileset", "qtgames.tileset", "qtgames.map", "qtgames.record", "qtgames.record"]
