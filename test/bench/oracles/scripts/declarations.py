"""Prints one JSON line per file: its declarations (Python) or its keys (YAML, TOML)."""
import ast
import json
import re
import sys
import tomllib

import yaml

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def is_overload(node):
    return any(ast.unparse(decorator).endswith("overload") for decorator in node.decorator_list)


def python(data):
    module = ast.parse(data)
    overloads = {}
    for node in ast.walk(module):
        if isinstance(node, FUNCTIONS) and is_overload(node):
            overloads.setdefault(node.name, []).append(node.lineno)
        elif isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            kind = "class" if isinstance(node, ast.ClassDef) else "function"
            others = overloads.pop(node.name, [])
            yield dict(name=node.name, kind=kind, line=node.lineno, to=node.end_lineno, otherLines=others)
    assigned = set()
    for node in module.body:
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name) and target.id not in assigned:
                assigned.add(target.id)
                yield dict(name=target.id, kind="variable", line=node.lineno, to=node.end_lineno)


def yaml_keys(data):
    text = data.decode()
    documents = list(yaml.compose_all(text, Loader=yaml.SafeLoader))
    anchored = {event.start_mark.index for event in yaml.parse(text) if getattr(event, "anchor", None)}
    seen = set()

    def last_line(node):
        """None for a value that is empty or may be an alias: the composer does not keep its place."""
        if node.start_mark.index in anchored or node.start_mark.index == node.end_mark.index:
            return None
        if isinstance(node, yaml.ScalarNode) or node.flow_style:
            return text[: node.end_mark.index].rstrip().count("\n") + 1
        return last_line(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])

    def walk(node, path):
        if id(node) in seen:  # An alias repeats a node that is written elsewhere.
            return
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if isinstance(key, yaml.ScalarNode):
                    yield dict(path=[*path, key.value], line=key.start_mark.line + 1, to=last_line(value))
                    yield from walk(value, [*path, key.value])
        elif isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                yield from walk(item, [*path, index])

    for document in documents:
        yield from walk(document, [])


def toml_keys(data):
    """Only keys with plain values: tomllib does not say which tables are written out and which are implied."""

    def walk(value, path):
        if isinstance(value, dict):
            for key, item in value.items():
                yield from walk(item, [*path, key])
        elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            for index, item in enumerate(value):
                yield from walk(item, [*path, index])
        else:
            is_verbatim = isinstance(value, str) and re.fullmatch(r"[\w .:/@+^=<>*-]+", value)
            yield dict(path=path, text=value if is_verbatim else path[-1])

    return walk(tomllib.loads(data.decode()), [])


read = dict(python=python, yaml=yaml_keys, toml=toml_keys)[sys.argv[1]]
for name in sys.argv[2:]:
    with open(name, "rb") as file:
        print(json.dumps(list(read(file.read()))))
