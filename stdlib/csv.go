package stdlib

import (
	"bufio"
	"io"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"zet/interp"
	"zet/stdlib/internal/render"
)

// csv is csv([file,] rows [, columns]). A script can write no other kind of file with it.
func (s *Session) csv(c call) lua.LValue {
	path, toFile := c.L.Get(1).(lua.LString)
	first := 1
	if toFile {
		if first = 2; !strings.EqualFold(filepath.Ext(string(path)), ".csv") {
			c.fail("%q does not end in .csv", string(path))
		}
	}
	rows, columns := c.list(c.L.Get(first), "rows"), c.columns(c.L.Get(first+1))
	if c.L.GetTop() > first+1 {
		c.fail("the name of a file comes first")
	}
	if len(rows) > 0 && columns == nil {
		columns = plainFields(rows)
	}
	var cells [][]string
	if columns != nil {
		cells = append(cells, columns)
	}
	for i, row := range rows {
		cells = append(cells, c.cells(i+1, row, columns))
	}
	write := func(w io.Writer) error {
		buffer := bufio.NewWriter(w)
		out := render.NewCSV(buffer)
		for _, row := range cells {
			out.Row(row...)
		}
		return buffer.Flush()
	}
	var err error
	if toFile {
		err = render.WriteFile(string(path), write)
	} else {
		err = write(s.host.Out)
	}
	s.check(err)
	return nil
}

// list gives the items of v, which must be a list.
func (c call) list(v lua.LValue, name string) []lua.LValue {
	items, ok := interp.List(v)
	if !ok {
		c.fail("%s must be a list without gaps, not %s", name, interp.Describe(v))
	}
	interp.Charge(c.L, len(items), 0)
	return items
}

func (c call) columns(v lua.LValue) (names []string) {
	if v == lua.LNil {
		return nil
	}
	for _, name := range c.list(v, "columns") {
		names = append(names, interp.ToString(c.L, name))
	}
	return names
}

// plainFields lists the fields of rows that hold no table, in the order in which they first appear.
func plainFields(rows []lua.LValue) (names []string) {
	for _, row := range rows {
		t, ok := row.(*lua.LTable)
		if !ok {
			continue
		}
		for key, value := t.Next(lua.LNil); key != lua.LNil; key, value = t.Next(key) {
			if name, ok := key.(lua.LString); ok && value.Type() != lua.LTTable && !slices.Contains(names, string(name)) {
				names = append(names, string(name))
			}
		}
	}
	return names
}

// cells gives a row that is a list as it is, and of any other the fields that columns name.
func (c call) cells(i int, row lua.LValue, columns []string) []string {
	values, isList := interp.List(row)
	switch {
	case row.Type() != lua.LTTable:
		values = []lua.LValue{row}
	case !isList && columns == nil:
		c.fail("row %d has a gap; write \"\" for an empty cell", i)
	case !isList:
		for _, column := range columns {
			values = append(values, lookUp(row, column))
		}
	}
	cells := make([]string, len(values))
	for j, value := range values {
		switch value := value.(type) {
		case *lua.LNilType:
		case *lua.LTable:
			cells[j] = pretty(c.L, value, 0)
		default:
			cells[j] = interp.ToString(c.L, value)
		}
		interp.Charge(c.L, 8, int64(len(cells[j])))
	}
	return cells
}

// lookUp follows a path such as "params.n".
func lookUp(v lua.LValue, path string) lua.LValue {
	t, ok := v.(*lua.LTable)
	if !ok {
		return lua.LNil
	}
	first, rest, nested := strings.Cut(path, ".")
	if whole := t.RawGetString(path); whole != lua.LNil || !nested {
		return whole
	}
	return lookUp(t.RawGetString(first), rest)
}
