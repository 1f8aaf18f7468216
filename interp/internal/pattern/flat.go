package pattern

import "encoding/binary"

// Flat gives the pattern as bytes, for the matcher in compiled rules, and the number of its captures.
// Each item takes 40: its kind, repeat, capture, left and right, three zeros, and its set as a bitmap.
func (p *Pattern) Flat() (items []byte, captures int) {
	for _, it := range p.items {
		items = append(items, byte(it.kind), it.repeat, byte(it.capture), it.left, it.right, 0, 0, 0)
		for _, word := range it.set {
			items = binary.LittleEndian.AppendUint64(items, word)
		}
	}
	return items, p.captures
}
