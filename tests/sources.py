"""A package's files, and what each imports."""

import ast
from importlib.util import resolve_name
from pathlib import Path


class Sources:
    def __init__(self, package):
        self.name, root = package.__name__, Path(package.__file__).parent
        self.texts = {
            path.relative_to(root): path.read_text("utf-8") for path in root.rglob("*.py")
        }

    def nodes(self, path):
        return ast.walk(ast.parse(self.texts[path]))

    def imports(self, path):
        package = ".".join((self.name, *path.parent.parts))
        for node in self.nodes(path):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}" for alias in node.names)
