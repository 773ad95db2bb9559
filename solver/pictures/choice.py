"""Picks the picture that explains a program's data best, if there is one."""

import ast

from ..replay.outline import Outline
from ..replay.scene import Scene
from ..replay.working.lines import LineExplainer
from .adjacency import adjacency_graph
from .memo import memo_scene
from .object_graph import object_graph
from .sequence import sequence_scene
from .structure import StructureScene
from .turtle import TurtleScene


def scene_of_data(outline: Outline, lines: LineExplainer) -> Scene | None:
    if any(entry[1] != "pose" for entry in outline.trace.drawing):
        return TurtleScene(outline)
    read = (node for node in lines.source.nodes if isinstance(getattr(node, "ctx", None), ast.Load))
    words = {_field_of(node) for node in read}
    if graph := object_graph(outline, words) or adjacency_graph(outline):
        return StructureScene(graph, outline, lines.source)
    return memo_scene(outline, lines) or sequence_scene(outline, lines)


def _field_of(node: ast.AST) -> str:
    match node:
        case ast.Attribute(_, name) | ast.Subscript(_, ast.Constant(str(name))):
            return name
    return ""
