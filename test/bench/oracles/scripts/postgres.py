"""Prints one JSON line per file: the tables, views, functions, indexes and triggers that PostgreSQL's parser finds."""
import json
import re
import sys

from pglast.parser import parse_sql_json

NAMES = {
    "CreateStmt": lambda node: node["relation"]["relname"],
    "ViewStmt": lambda node: node["view"]["relname"],
    "CreateFunctionStmt": lambda node: next(iter(node["funcname"][-1]["String"].values())),
    "IndexStmt": lambda node: node.get("idxname"),
    "CreateTrigStmt": lambda node: node["trigname"],
}


def declarations(data):
    # What psql and CREATE EXTENSION replace before the parser sees it.
    data = re.sub(rb"(?m)^\\.*", b"", data).replace(b"@extschema@", b"extschema")
    for statement in json.loads(parse_sql_json(data.decode()))["stmts"]:
        [(kind, node)] = statement["stmt"].items()
        name = kind in NAMES and NAMES[kind](node)
        if not name:
            continue
        start = statement.get("stmt_location", 0)
        end = start + statement.get("stmt_len", len(data) - start)
        # The parser gives no position for most names.
        head = re.compile(rb"(?im)^[ \t]*create\s[^;]*?\b(" + re.escape(name.encode()) + rb")\b").search(data, start)
        line, to = (data.count(b"\n", 0, offset) + 1 for offset in (head.start(1), end))
        yield {"name": head[1].decode(), "kind": kind, "line": line, "to": to}


for path in sys.argv[1:]:
    with open(path, "rb") as file:
        print(json.dumps(list(declarations(file.read()))))
