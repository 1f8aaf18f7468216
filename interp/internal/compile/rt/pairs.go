package rt

// Advance steps pairs. A place is 0 at first, i at item i, -i at field i, and 0 again at the end.
//
//zet:inline
func (m *Machine) Advance(t Ptr, place int) int {
	if uint(place) < uint(m.Len(t)) && m.load64(m.Items(t)+place<<3) != Nil {
		return place + 1
	}
	return m.advance(t, place)
}

func (m *Machine) advance(t Ptr, place int) int {
	if place >= 0 {
		for ; place < m.Len(t); place++ {
			if m.load64(m.Items(t)+place<<3) != Nil {
				return place + 1
			}
			m.fuel--
		}
		place = 0
	}
	for i := -place; i < m.Count(t); i++ {
		if m.load64(m.Fields(t)+i<<4+8) != Nil {
			return -1 - i
		}
		m.fuel--
	}
	return 0
}

// KeyAt gives the key at a place.
//
//zet:inline
func (m *Machine) KeyAt(t Ptr, place int) Value {
	if place > 0 {
		return widen(place)
	}
	return m.load64(m.Fields(t) + (-1-place)<<4)
}

// ValueAt gives the value at a place.
//
//zet:inline
func (m *Machine) ValueAt(t Ptr, place int) Value {
	if place > 0 {
		return m.load64(m.Items(t) + (place-1)<<3)
	}
	return m.load64(m.Fields(t) + (-1-place)<<4 + 8)
}

// Next gives the key after k, or nil.
func (m *Machine) Next(t Ptr, k Value) Value {
	place := 0
	if uint64(k-1) < MaxItems {
		place = low(k)
	} else if k != Nil {
		f := m.find(t, k)
		guard(f != 0, Unexpected)
		place = (m.Fields(t)-f)>>4 - 1
	}
	if place = m.advance(t, place); place == 0 {
		return Nil
	}
	return m.KeyAt(t, place)
}
