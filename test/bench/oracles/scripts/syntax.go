// Prints, for each file, whether Go's parser accepts it.
package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
)

func main() {
	for _, path := range os.Args[2:] {
		_, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		fmt.Println(err == nil)
	}
}
