package front

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"zet/interp/internal/repair"
	"zet/interp/internal/vm"
)

// A variable is a local variable or a parameter.
type variable struct {
	name     string
	owner    *routine
	loops    int // around its declaration
	assigned bool
	captured bool
	uses     int // more than 1 if it may be read more than once
}

// shared reports whether closures must reach the variable through a cell.
func (v *variable) shared() bool { return v.assigned && v.captured }

// A routine is the text of a function.
type routine struct {
	*scopes
	syntax *ast.FunctionExpr
	outer  *routine
	params []*variable
	free   []*variable // those of the routines around it that it uses
	self   *variable   // the name by which a local function calls itself
	arg    *variable   // the table of its extra arguments, which Lua 5.0 had
	size   int         // in nodes
}

// scopes says what the names mean in a function that exists once the file has loaded, and in those
// inside it. A name that it lacks is an upvalue of that function or a global, and so a constant.
type scopes struct {
	chunk    *vm.Chunk // nil in the library
	names    map[*ast.IdentExpr]*variable
	declared map[ast.Stmt][]*variable
	routines map[*ast.FunctionExpr]*routine
	sizes    map[ast.Stmt]int // of loops
}

type resolver struct {
	*scopes
	routine *routine
	visible []*variable
	loops   int
	nodes   int
}

func resolve(syntax *ast.FunctionExpr, chunk *vm.Chunk) *routine {
	r := resolver{scopes: &scopes{
		chunk: chunk, names: map[*ast.IdentExpr]*variable{}, declared: map[ast.Stmt][]*variable{},
		routines: map[*ast.FunctionExpr]*routine{}, sizes: map[ast.Stmt]int{},
	}}
	return r.function(syntax, nil, syntax.ParList.Names)
}

func (r *resolver) function(syntax *ast.FunctionExpr, self *variable, params []string) *routine {
	f := &routine{scopes: r.scopes, syntax: syntax, outer: r.routine, self: self}
	visible, nodes := r.visible, r.nodes
	r.routine, r.routines[syntax] = f, f
	f.params = r.declare(params...)
	if syntax.ParList.HasVargs {
		f.arg = r.declare("arg")[0]
	}
	r.block(syntax.Stmts)
	r.routine, r.visible, f.size = f.outer, visible, r.nodes-nodes
	return f
}

func (r *resolver) declare(names ...string) []*variable {
	vars := make([]*variable, len(names))
	for i, name := range names {
		vars[i] = &variable{name: name, owner: r.routine, loops: r.loops}
	}
	r.visible = append(r.visible, vars...)
	return vars
}

func (r *resolver) block(stmts []ast.Stmt, last ...ast.Expr) {
	visible := r.visible
	for _, s := range stmts {
		r.stmt(s)
	}
	r.exprs(last...)
	r.visible = visible
}

func (r *resolver) loop(s ast.Stmt, names []string, body []ast.Stmt, test ...ast.Expr) {
	visible, nodes := r.visible, r.nodes
	r.loops++
	r.declared[s] = r.declare(names...)
	r.block(body, test...)
	r.loops--
	r.visible, r.sizes[s] = visible, r.nodes-nodes
}

func (r *resolver) stmt(s ast.Stmt) {
	r.nodes++
	switch s := s.(type) {
	case *ast.AssignStmt:
		r.targets(s.Lhs...)
		r.exprs(s.Rhs...)
	case *ast.LocalAssignStmt:
		if repair.IsLocalFunction(s) {
			f := s.Exprs[0].(*ast.FunctionExpr)
			r.declared[s] = r.declare(s.Names...)
			r.function(f, r.declared[s][0], f.ParList.Names)
		} else {
			r.exprs(s.Exprs...)
			r.declared[s] = r.declare(s.Names...)
		}
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			r.targets(s.Name.Func)
			r.exprs(s.Func)
		} else {
			r.exprs(s.Name.Receiver)
			r.function(s.Func, nil, append([]string{"self"}, s.Func.ParList.Names...))
		}
	case *ast.FuncCallStmt:
		r.exprs(s.Expr)
	case *ast.ReturnStmt:
		r.exprs(s.Exprs...)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.exprs(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.WhileStmt:
		r.loop(s, nil, nil, s.Condition)
		r.loop(s, nil, s.Stmts)
	case *ast.RepeatStmt:
		r.loop(s, nil, s.Stmts, s.Condition)
	case *ast.NumberForStmt:
		r.exprs(s.Init, s.Limit, s.Step)
		r.loop(s, []string{s.Name}, s.Stmts)
	case *ast.GenericForStmt:
		r.exprs(s.Exprs...)
		r.loop(s, s.Names, s.Stmts)
	}
}

func (r *resolver) targets(targets ...ast.Expr) {
	r.exprs(targets...)
	for _, target := range targets {
		if name, ok := target.(*ast.IdentExpr); ok && r.names[name] != nil {
			r.names[name].assigned = true
		}
	}
}

func (r *resolver) exprs(exprs ...ast.Expr) {
	for _, e := range exprs {
		r.nodes++
		switch e := e.(type) {
		case *ast.IdentExpr:
			r.use(e)
		case *ast.AttrGetExpr:
			r.exprs(e.Object, e.Key)
		case *ast.FuncCallExpr:
			r.nodes += 4
			r.exprs(e.Func, e.Receiver)
			r.exprs(e.Args...)
		case *ast.TableExpr:
			for _, field := range e.Fields {
				r.exprs(field.Key, field.Value)
			}
		case *ast.FunctionExpr:
			r.function(e, nil, e.ParList.Names)
		case *ast.LogicalOpExpr:
			r.exprs(e.Lhs, e.Rhs)
		case *ast.RelationalOpExpr:
			r.exprs(e.Lhs, e.Rhs)
		case *ast.ArithmeticOpExpr:
			r.exprs(e.Lhs, e.Rhs)
		case *ast.StringConcatOpExpr:
			r.exprs(e.Lhs, e.Rhs)
		case *ast.UnaryMinusOpExpr:
			r.exprs(e.Expr)
		case *ast.UnaryNotOpExpr:
			r.exprs(e.Expr)
		case *ast.UnaryLenOpExpr:
			r.exprs(e.Expr)
		}
	}
}

func (r *resolver) use(name *ast.IdentExpr) {
	for _, v := range slices.Backward(r.visible) {
		if v.name != name.Value {
			continue
		}
		r.names[name] = v
		if v.uses++; v.loops != r.loops || v.owner != r.routine {
			v.uses++
		}
		for f := r.routine; f != v.owner; f = f.outer {
			if v.captured = true; !slices.Contains(f.free, v) {
				f.free = append(f.free, v)
			}
		}
		return
	}
}
