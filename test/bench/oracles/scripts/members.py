"""Prints, for each file, its methods and every `x.name` in it, as test/bench/oracles/members.ts describes them."""
import ast
import json
import sys

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def read(text):
    tree = ast.parse(text)
    lines = text.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line.encode("utf-16-le")) // 2 + 1)

    def offset(line, column):
        return starts[line - 1] + len(lines[line - 1].encode()[:column].decode().encode("utf-16-le")) // 2

    def start(node):
        return offset(node.lineno, node.col_offset)

    nodes = list(ast.walk(tree))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    named = {node.name: node for node in classes}
    modules = {(name.asname or name.name).split(".")[0] for node in nodes if isinstance(node, ast.Import) for name in node.names}
    called = {node.func for node in nodes if isinstance(node, ast.Call)}

    def lookup(owner, name, inherited=False):
        own = [] if inherited else [start(one) for one in owner.body if isinstance(one, FUNCTIONS) and one.name == name]
        bases = [named[base.id] for base in owner.bases if isinstance(base, ast.Name) and named.get(base.id, owner) is not owner]
        return own or next(filter(None, (lookup(base, name) for base in bases)), [])

    def targets(node, owner):
        receiver = ast.unparse(node.value)
        if owner and (receiver in ("self", "cls") or receiver.startswith("super(")):
            return lookup(owner, node.attr, receiver.startswith("super(")) or (None if receiver in ("self", "cls") else [])
        if receiver in named:
            return lookup(named[receiver], node.attr)
        return [] if receiver in modules or isinstance(node.value, ast.Constant) else None

    references = []

    def visit(node, owner):
        if isinstance(node, ast.Attribute):
            at = offset(node.end_lineno, node.end_col_offset) - 1
            references.append({"name": node.attr, "at": at, "isCall": node in called, "targets": targets(node, owner)})
        for child in ast.iter_child_nodes(node):
            visit(child, node if isinstance(node, ast.ClassDef) else owner)

    visit(tree, None)
    methods = [{"name": one.name, "at": start(one)} for owner in classes for one in owner.body if isinstance(one, FUNCTIONS)]
    return {"methods": methods, "references": references}


for path in sys.argv[1:]:
    with open(path, encoding="utf-8-sig", newline="") as file:
        print(json.dumps(read(file.read())))
