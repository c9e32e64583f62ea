// Prints one JSON line per file: its statements, as statements.ts describes them.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

func main() {
	for _, path := range os.Args[2:] {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			panic(err)
		}
		found := [][]any{}
		line := func(position token.Pos) int { return files.PositionFor(position, false).Line }
		add := func(kind string, node ast.Node, end, head token.Pos) {
			found = append(found, []any{kind, line(node.Pos()), line(end - 1), line(head)})
		}
		elseIfs := map[ast.Stmt]bool{}
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.FuncDecl:
				if n.Body != nil {
					add("function", n, n.End(), n.Body.Pos())
				}
			case *ast.FuncLit:
				add("function", n, n.End(), n.Body.Pos())
			case *ast.IfStmt:
				end := n.End()
				if elseIfs[n] {
					end = n.Body.End()
				}
				add("compound", n, end, n.Body.Pos())
				elseIfs[n.Else] = true
				if block, ok := n.Else.(*ast.BlockStmt); ok {
					add("compound", block, block.End(), block.Pos())
				}
			case *ast.ForStmt:
				add("compound", n, n.End(), n.Body.Pos())
			case *ast.RangeStmt:
				add("compound", n, n.End(), n.Body.Pos())
			case *ast.SwitchStmt:
				add("compound", n, n.End(), n.Body.Pos())
			case *ast.TypeSwitchStmt:
				add("compound", n, n.End(), n.Body.Pos())
			case *ast.SelectStmt:
				add("compound", n, n.End(), n.Body.Pos())
			case *ast.CaseClause:
				add("compound", n, n.End(), n.Colon)
			case *ast.CommClause:
				add("compound", n, n.End(), n.Colon)
			case *ast.BlockStmt, *ast.LabeledStmt, *ast.EmptyStmt:
			case ast.Stmt:
				add("simple", n, n.End(), n.Pos())
			}
			return true
		})
		json.NewEncoder(os.Stdout).Encode(found)
	}
}
