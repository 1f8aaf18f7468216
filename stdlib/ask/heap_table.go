package ask

import "errors"

// heapTable answers table --to.
func (c *call) heapTable(setup) error { return errors.New("table --to is not available") }
