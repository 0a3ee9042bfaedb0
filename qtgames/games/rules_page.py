"""A game's rules are a Markdown page in `resources/rules`, whose sections may each name a diagram."""

import re
from typing import NamedTuple

from qtgames.files.folders import resource

_DIAGRAM = re.compile(r"<!-- diagram (\w+): (.+?) -->")


class Section(NamedTuple):
    heading: str
    markdown: str
    diagram: str
    """This is the diagram's name, or is empty."""
    caption: str


def read_rules(game: str) -> tuple[str, list[Section]]:
    """Returns the page's opening, without its title, and its sections."""
    opening, *texts = resource("rules", f"{game}.md").read_text(encoding="utf-8").split("\n## ")
    sections = []
    for heading, text in (text.split("\n", 1) for text in texts):
        diagram, caption = found.groups() if (found := _DIAGRAM.search(text)) else ("", "")
        sections.append(Section(heading, _DIAGRAM.sub("", text), diagram, caption))
    return opening.partition("\n")[2], sections
