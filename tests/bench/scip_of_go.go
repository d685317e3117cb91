// Writes a SCIP index of the Go module in the current folder to standard output, from go/types.
// It has only what the accuracy benchmark reads: each name's place, symbol and role.
package main

import (
	"encoding/binary"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

var files = token.NewFileSet()

func field(number int, value []byte) []byte {
	key := binary.AppendUvarint([]byte{byte(number<<3 | 2)}, uint64(len(value)))
	return append(key, value...)
}

// A package is checked again for each one that imports it, so a symbol goes by its place.
func symbol(object types.Object) string {
	place := files.Position(object.Pos())
	path, _ := filepath.Abs(place.Filename)
	name := fmt.Sprintf("%s:%d:%d/%s", path, place.Line, place.Column, object.Name())
	if _, isFunction := object.(*types.Func); isFunction {
		return name + "()."
	}
	return name + "."
}

func document(file *ast.File, info *types.Info) []byte {
	const utf8Columns = 6 << 3
	message := append(field(1, []byte(filepath.ToSlash(files.File(file.Pos()).Name()))), utf8Columns, 1)
	ast.Inspect(file, func(node ast.Node) bool {
		name, isName := node.(*ast.Ident)
		if !isName || info.ObjectOf(name) == nil {
			return true
		}
		place := files.PositionFor(name.Pos(), false)
		var span []byte
		for _, number := range []int{place.Line - 1, place.Column - 1, place.Column - 1 + len(name.Name)} {
			span = binary.AppendUvarint(span, uint64(number))
		}
		occurrence := append(field(1, span), field(2, []byte(symbol(info.ObjectOf(name))))...)
		if info.Defs[name] != nil {
			const roles, definition = 3 << 3, 1
			occurrence = append(occurrence, roles, definition)
		}
		message = append(message, field(2, occurrence)...)
		return true
	})
	return field(2, message)
}

func index(folder string, names []string, imports types.Importer) error {
	var parsed []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(files, filepath.Join(folder, name), nil, 0)
		if err != nil {
			return err
		}
		parsed = append(parsed, file)
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	// A dependency that is missing leaves its names out, and no more.
	config := types.Config{Importer: imports, Error: func(error) {}}
	_, _ = config.Check(folder, files, parsed, info)
	for _, file := range parsed {
		if _, err := os.Stdout.Write(document(file, info)); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	imports := importer.ForCompiler(files, "source", nil)
	err := filepath.WalkDir(".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		found, _ := build.ImportDir(folder, 0)
		if err := index(folder, append(found.GoFiles, found.TestGoFiles...), imports); err != nil {
			return err
		}
		return index(folder, found.XTestGoFiles, imports)
	})
	if err != nil {
		log.Fatal(err)
	}
}
