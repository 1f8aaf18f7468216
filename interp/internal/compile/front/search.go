package front

func (g *gen) search(name string, args list, want int) (list, bool) { return list{}, false }
