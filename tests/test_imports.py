"""What the import contracts cannot say, since they go by packages and allow a few late imports."""

from graphlib import TopologicalSorter

import pytest


@pytest.mark.large
def test_no_files_import_each_other_in_a_circle():
    graph = pytest.importorskip("grimp").build_graph("demine", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 200
