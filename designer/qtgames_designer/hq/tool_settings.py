"""What the map editor's tools are set to. None of it is part of the map, or of its undo history."""

from dataclasses import dataclass

from qtgames_designer.hq.overlay import Tracing
from qtgames_designer.hq.symmetry import Symmetry


@dataclass
class Kit:
    terrain: str = "forest"
    road_terrain: str = "road"
    cuts: bool = False
    """What is drawn is taken out of the areas under it."""
    brush_width: float = 60
    road_width: float = 26
    seat: int = 0
    kind: str = "raider"
    symmetry: Symmetry = Symmetry.NONE
    snaps_to_grid: bool = False
    spacing: float = 20
    snaps_to_vertices: bool = True
    tracing: Tracing | None = None
    tracing_opacity: float = 0.5
