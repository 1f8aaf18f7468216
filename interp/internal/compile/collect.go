package compile

import "zet/interp/internal/compile/rt"

const minGarbage = 32 << 20

func (in *instance) tidy() bool {
	if in.mem.Int(rt.MarksAt)&rt.Keeps == 0 {
		return true
	}
	return len(in.mem.Mem) < in.crowded || in.load(in.Image)
}
