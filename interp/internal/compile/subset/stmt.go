package subset

import (
	"go/ast"
	"go/token"

	"zet/interp/internal/compile/ir"
)

// A body is a function being translated.
type body struct {
	*unit
	fn         *ir.Func
	scope      []binding // innermost last
	exit, next *ir.Node  // the targets of break and continue
}

type binding struct {
	name string
	term
}

func (b *body) define(name string, k kind) *ir.Var {
	v := &ir.Var{Type: k.Type}
	b.scope = append(b.scope, binding{name, term{ir.Get(v), k}})
	return v
}

func (b *body) block(list []ast.Stmt) []*ir.Node {
	outer := b.scope
	var out []*ir.Node
	for _, s := range list {
		out = append(out, b.stmt(s)...)
	}
	b.scope = outer
	return out
}

func (b *body) stmt(s ast.Stmt) []*ir.Node {
	if s, ok := s.(*ast.AssignStmt); ok {
		return b.assign(s)
	}
	outer := b.scope
	defer func() { b.scope = outer }()
	switch s := s.(type) {
	case nil:
		return nil
	case *ast.BlockStmt:
		return b.block(s.List)
	case *ast.ExprStmt:
		return []*ir.Node{b.expr(s.X).node}
	case *ast.IncDecStmt:
		x, step := b.expr(s.X).node, map[token.Token]int64{token.INC: 1, token.DEC: -1}[s.Tok]
		return []*ir.Node{ir.Set(x.Var, ir.Binary(ir.OpAdd, x, ir.Const(x.Type, step)))}
	case *ast.IfStmt:
		return append(b.stmt(s.Init), ir.If(b.expr(s.Cond).node, b.stmt(s.Body), b.stmt(s.Else)))
	case *ast.SwitchStmt:
		return append(b.stmt(s.Init), b.cases(s.Tag, s.Body.List)...)
	case *ast.ForStmt:
		init, cond := b.stmt(s.Init), ir.Bool(true)
		if s.Cond != nil {
			cond = b.expr(s.Cond).node
		}
		return append(init, b.loop(cond, s.Body, b.stmt(s.Post)))
	case *ast.RangeStmt:
		count := b.expr(s.X).typed()
		limit, i := &ir.Var{Type: count.kind.Type}, b.define(s.Key.(*ast.Ident).Name, count.kind)
		step := ir.Set(i, ir.Binary(ir.OpAdd, ir.Get(i), ir.Const(i.Type, 1)))
		loop := b.loop(ir.Binary(ir.OpLt, ir.Get(i), ir.Get(limit)), s.Body, []*ir.Node{step})
		return []*ir.Node{ir.Set(limit, count.node), ir.Set(i, ir.Const(i.Type, 0)), loop}
	case *ast.BranchStmt:
		target := map[token.Token]*ir.Node{token.BREAK: b.exit, token.CONTINUE: b.next}[s.Tok]
		if target != nil && s.Label == nil {
			return []*ir.Node{ir.Jump(target, ir.Bool(true))}
		}
	case *ast.ReturnStmt:
		if len(s.Results) == 0 {
			return []*ir.Node{ir.Return()}
		}
		return []*ir.Node{ir.Return(b.expr(s.Results[0]).as(b.fn.Result))}
	}
	panic(b.outside(s))
}

func (b *body) assign(s *ast.AssignStmt) []*ir.Node {
	if s.Tok != token.DEFINE && s.Tok != token.ASSIGN {
		op := s.Tok - token.ADD_ASSIGN + token.ADD
		return []*ir.Node{ir.Set(b.expr(s.Lhs[0]).node.Var, b.expr(&ast.BinaryExpr{X: s.Lhs[0], Op: op, Y: s.Rhs[0]}).node)}
	}
	values := make([]term, len(s.Rhs))
	for i, x := range s.Rhs {
		values[i] = b.expr(x)
	}
	var first, then []*ir.Node
	for i, value := range values {
		if s.Tok == token.DEFINE {
			value = value.typed()
			first = append(first, ir.Set(b.define(s.Lhs[i].(*ast.Ident).Name, value.kind), value.node))
			continue
		}
		target := b.expr(s.Lhs[i]).node.Var
		if len(values) == 1 {
			return []*ir.Node{ir.Set(target, value.as(target.Type))}
		}
		held := &ir.Var{Type: target.Type}
		first, then = append(first, ir.Set(held, value.as(target.Type))), append(then, ir.Set(target, ir.Get(held)))
	}
	return append(first, then...)
}

// cases makes a chain of ifs. The tag must be a name, and the default must come last.
func (b *body) cases(tag ast.Expr, clauses []ast.Stmt) []*ir.Node {
	if len(clauses) == 0 {
		return nil
	}
	clause, exit := clauses[0].(*ast.CaseClause), b.exit
	cond := ir.Bool(clause.List == nil)
	for _, x := range clause.List {
		if tag != nil {
			x = &ast.BinaryExpr{X: tag.(*ast.Ident), Op: token.EQL, Y: x}
		}
		cond = ir.Binary(ir.OpOrElse, cond, b.expr(x).node)
	}
	b.exit = nil
	then := b.block(clause.Body)
	b.exit = exit
	return []*ir.Node{ir.If(cond, then, b.cases(tag, clauses[1:]))}
}

func (b *body) loop(cond *ir.Node, block *ast.BlockStmt, post []*ir.Node) *ir.Node {
	outerExit, outerNext := b.exit, b.next
	exit, next, loop := &ir.Node{Op: ir.OpBlock}, &ir.Node{Op: ir.OpBlock}, &ir.Node{Op: ir.OpLoop}
	b.exit, b.next = exit, next
	next.Body = b.block(block.List)
	b.exit, b.next = outerExit, outerNext
	loop.Body = append(append([]*ir.Node{ir.Jump(exit, ir.Not(cond)), next}, post...), ir.Jump(loop, ir.Bool(true)))
	exit.Body = []*ir.Node{loop}
	return exit
}
