// Prints one JSON line per file: its top-level declarations.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
)

func main() {
	for _, path := range os.Args[2:] { // After "--", which stops "go run" from compiling them.
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		found := []map[string]any{}
		line := func(at token.Pos) int { return files.PositionFor(at, false).Line }
		add := func(kind string, name *ast.Ident, node ast.Node) {
			if name.Name != "_" {
				found = append(found, map[string]any{"name": name.Name, "kind": kind, "line": line(name.Pos()), "to": line(node.End())})
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				add("function", node.Name, node)
			case *ast.TypeSpec:
				add("type", node.Name, node)
			case *ast.GenDecl:
				// A parenthesised group of constants is Go's enum, so its members are left out.
				return node.Tok != token.CONST || !node.Lparen.IsValid()
			case *ast.ValueSpec:
				add("variable", node.Names[0], node)
			case *ast.File:
				return true
			}
			return false
		})
		json.NewEncoder(os.Stdout).Encode(found)
	}
}
