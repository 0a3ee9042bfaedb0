"""import-linter checks the layers. This checks that no modules import each other in a circle, even within one."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("qtgames", "qtgames_designer", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "qtgames.ui.shell.window" in TopologicalSorter(imports).static_order()  # A circle raises CycleError.
