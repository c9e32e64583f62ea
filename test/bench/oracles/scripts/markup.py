"""Prints one JSON line per file: the elements of XML, the sections of reStructuredText, or what a notebook defines."""

import ast
import json
import re
import sys
from collections import Counter
from xml.parsers import expat


def xml(data):
    parser = expat.ParserCreate()
    stack = [dict(children=[])]

    def start(name, _):
        element = dict(name=name, line=parser.CurrentLineNumber, children=[])
        stack[-1]["children"].append(element)
        stack.append(element)

    def end(_):
        stack.pop()["to"] = parser.CurrentLineNumber

    def keys(parent, path):
        counts, seen = Counter(child["name"] for child in parent["children"]), Counter()
        for child in parent["children"]:
            name = child["name"]
            own = path + ([name, seen[name]] if counts[name] > 1 else [name])
            seen[name] += 1
            yield dict(path=own, line=child["line"], to=child["to"])
            yield from keys(child, own)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(data, True)
    return list(keys(stack[0], []))


def rst(data):
    from docutils import core, nodes
    from docutils.parsers.rst import roles

    text = data.decode()
    # Sphinx's roles are unknown to Docutils, and read as plain text.
    for role in set(re.findall(r":([\w:.-]+):`", text)):
        roles.register_generic_role(role, nodes.inline)
    settings = dict(report_level=5, halt_level=5, doctitle_xform=False, file_insertion_enabled=False)
    titles = [section[0] for section in core.publish_doctree(text, settings_overrides=settings).findall(nodes.section)]
    # A title's line is that of its underline. The section that lists errors has none.
    return [dict(name=title.astext(), kind="heading", line=title.line - 1) for title in titles if title.line]


def notebook(data):
    from IPython.core.inputtransformer2 import TransformerManager
    from markdown_it import MarkdownIt

    # With each source line replaced by its line number in the file, the JSON says where everything stands.
    numbered = [re.sub(r'^(\s*)"(?:[^"\\]|\\.)*"(,?)$', rf"\g<1>{n}\2", line) for n, line in enumerate(data.decode().split("\n"), 1)]
    for cell, places in zip(json.loads(data)["cells"], json.loads("\n".join(numbered))["cells"]):
        source, lines = "".join(cell["source"]), places["source"]
        if cell["cell_type"] == "markdown":
            tokens = MarkdownIt().parse(source)
            for opening, inline in zip(tokens, tokens[1:]):
                if opening.type == "heading_open" and opening.level == 0:
                    name = "".join(child.content for child in inline.children if child.type in ("text", "code_inline"))
                    yield dict(name=name, kind="heading", line=lines[opening.map[0]])
        elif cell["cell_type"] == "code":
            skipped = len(source.splitlines()) - len(source.lstrip().splitlines())
            for node in ast.walk(ast.parse(TransformerManager().transform_cell(source))):
                if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                    line, to = (lines[skipped + number - 1] for number in (node.lineno, node.end_lineno))
                    yield dict(name=node.name, kind="function", line=line, to=to)


read = dict(xml=xml, rst=rst, notebook=notebook)[sys.argv[1]]
for file in sys.argv[2:]:
    with open(file, "rb") as handle:
        print(json.dumps(list(read(handle.read()))))
