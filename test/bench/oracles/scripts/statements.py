"""Prints one JSON line per file: its statements, as statements.ts describes them."""
import ast
import json
import sys


def last_line(node):
    return max((getattr(inner, "end_lineno", 0) for inner in ast.walk(node)), default=0)


def statements(tree):
    elifs = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.match_case):
            yield ["compound", node.pattern.lineno, last_line(node), last_line(node.guard or node.pattern)]
        if not isinstance(node, (ast.stmt, ast.ExceptHandler)):
            continue
        if not hasattr(node, "body") and not hasattr(node, "cases"):
            yield ["simple", node.lineno, node.end_lineno]
            continue
        head = [child for child in ast.iter_child_nodes(node) if not isinstance(child, (ast.stmt, ast.ExceptHandler, ast.match_case))]
        kind = "function" if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) else "compound"
        end = node.body[-1].end_lineno if node in elifs else node.end_lineno
        yield [kind, node.lineno, end, max([node.lineno, *map(last_line, head)])]
        for keyword, body in ("else", getattr(node, "orelse", [])), ("finally", getattr(node, "finalbody", [])):
            if body and isinstance(body[0], ast.If) and body[0].col_offset == node.col_offset:
                elifs.add(body[0])
            elif body:
                yield [keyword, body[0].lineno, body[-1].end_lineno]


for path in sys.argv[1:]:
    with open(path, "rb") as file:
        print(json.dumps(list(statements(ast.parse(file.read())))))
