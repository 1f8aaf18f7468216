package interp

import "zet/interp/game"

// compiled gives the fastest rules that behave exactly as r does.
func (r *interpreted) compiled() game.Rules { return r }
