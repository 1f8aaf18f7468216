// Package subset translates a small subset of Go to the intermediate form, so that the run-time
// library can be ordinary Go, which the compiler also calls directly.
//
// The subset has constants, functions, and the methods of one struct, whose fields become globals.
// Its types are bool, int and uint (32 bits), int64, uint64 and float64, and aliases of these.
// A function has at most one result. The statements are assignment, if, for, switch, return, and
// break and continue in loops. A function marked //zet:inline is inlined, and one marked
// //zet:import comes from the host. See primitives for the functions that are single instructions.
//
// The source is trusted to have passed Go's compiler; anything outside the subset panics.
package subset

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"

	"zet/interp/internal/compile/ir"
)

// A kind is a type of the subset. The zero kind is that of an untyped constant.
type kind struct {
	ir.Type
	unsigned bool
}

// A term is a translated expression.
type term struct {
	node *ir.Node
	kind kind
}

// A unit holds the package-level names.
type unit struct {
	files   *token.FileSet
	kinds   map[string]kind
	consts  map[string]constant
	globals map[string]term
	funcs   map[string]*ir.Func
	results map[string]kind
}

type constant struct {
	expr, typ ast.Expr
	iota      int
}

// Translate gives the functions of all the files in source, by name.
func Translate(source fs.FS) map[string]*ir.Func {
	u := unit{
		files: token.NewFileSet(),
		kinds: map[string]kind{
			"bool": {ir.I32, false}, "int": {ir.I32, false}, "uint": {ir.I32, true},
			"int64": {ir.I64, false}, "uint64": {ir.I64, true}, "float64": {ir.F64, false},
		},
		consts: map[string]constant{}, globals: map[string]term{}, funcs: map[string]*ir.Func{}, results: map[string]kind{},
	}
	var decls []*ast.FuncDecl
	for _, entry := range must(fs.ReadDir(source, ".")) {
		text := must(fs.ReadFile(source, entry.Name()))
		for _, decl := range must(parser.ParseFile(u.files, entry.Name(), text, parser.ParseComments|parser.SkipObjectResolution)).Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				u.declare(decl)
			case *ast.FuncDecl:
				decls = append(decls, decl)
			}
		}
	}
	bodies := make([]*body, len(decls))
	for i, decl := range decls {
		bodies[i] = u.signature(decl)
	}
	for i, b := range bodies {
		if !b.fn.Import {
			b.fn.Body = b.block(decls[i].Body.List)
		}
	}
	return u.funcs
}

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func (u *unit) outside(n ast.Node) string {
	return fmt.Sprintf("%s: outside the subset", u.files.Position(n.Pos()))
}

func (u *unit) declare(decl *ast.GenDecl) {
	var last *ast.ValueSpec
	for i, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			if len(spec.Values) > 0 {
				last = spec
			}
			u.consts[spec.Names[0].Name] = constant{last.Values[0], last.Type, i}
		case *ast.TypeSpec:
			switch t := spec.Type.(type) {
			case *ast.Ident:
				u.kinds[spec.Name.Name] = u.kindOf(t)
			case *ast.StructType:
				u.fields(t.Fields, func(name string, k kind) {
					u.globals[name] = term{ir.Get(&ir.Var{Type: k.Type, Global: true}), k}
				})
			}
		}
	}
}

// fields visits the names in a list, apart from an embedded field, which is for Go alone.
func (u *unit) fields(list *ast.FieldList, visit func(string, kind)) {
	for _, field := range list.List {
		for _, name := range field.Names {
			visit(name.Name, u.kindOf(field.Type))
		}
	}
}

func (u *unit) kindOf(t ast.Expr) kind {
	if name, ok := t.(*ast.Ident); ok && u.kinds[name.Name] != (kind{}) {
		return u.kinds[name.Name]
	}
	panic(u.outside(t))
}

func (u *unit) signature(decl *ast.FuncDecl) *body {
	marked := func(mark string) bool {
		return decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(c *ast.Comment) bool { return c.Text == mark })
	}
	fn := &ir.Func{Name: decl.Name.Name, Inline: marked("//zet:inline"), Import: marked("//zet:import")}
	b := &body{unit: u, fn: fn}
	u.fields(decl.Type.Params, func(name string, k kind) { fn.Params = append(fn.Params, b.define(name, k)) })
	if decl.Type.Results != nil {
		u.results[fn.Name] = u.kindOf(decl.Type.Results.List[0].Type)
		fn.Result = u.results[fn.Name].Type
	}
	if u.funcs[fn.Name] != nil {
		panic(u.outside(decl))
	}
	u.funcs[fn.Name] = fn
	return b
}
