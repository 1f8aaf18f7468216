package render

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

// A CSV writes rows whose cells no spreadsheet takes for formulas. Write errors are left to the
// underlying writer to remember.
type CSV struct {
	w     *csv.Writer
	cells []string
}

// NewCSV writes to w.
func NewCSV(w io.Writer) *CSV { return &CSV{w: csv.NewWriter(struct{ io.Writer }{w})} }

var plainNumber = regexp.MustCompile(`^-\d+(\.\d+)?(e[-+]\d+)?$`)

// Row writes one row. A cell that could be a formula gets an apostrophe in front.
func (c *CSV) Row(cells ...string) {
	c.cells = c.cells[:0]
	for _, cell := range cells {
		cell = Line(cell)
		if head := strings.TrimSpace(cell); head != "" && strings.ContainsAny(head[:1], "=+-@") && !plainNumber.MatchString(cell) {
			cell = "'" + cell
		}
		c.cells = append(c.cells, cell)
	}
	_ = c.w.Write(c.cells)
	c.w.Flush()
}
