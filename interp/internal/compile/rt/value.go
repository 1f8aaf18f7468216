package rt

// A Value is a Lua value in 64 bits. Each has one form, so == on Values is Lua's.
//
// An integer below 2^53 in size is itself. Any other number is the bits of its float64, which
// differ from all those but at the extremes: minus infinity has a form of its own, and NaN, the
// tiniest numbers and the most negative have none. The bits of NaNs are thus free for the other types.
// A string of up to six bytes is held in its Value, and a longer one is interned.
//
// -0 becomes 0. Only division by it can tell, and that fails a guard.
type Value = int64

// The constants, and the tags of the other types.
const (
	minusInfinity Value = 0x7FF0<<48 | 1
	Nil           Value = 0x7FF1 << 48
	False         Value = Nil + 1
	True          Value = Nil + 2
	Refused       Value = Nil + 3 // the host's answer that ends a call
	tableTag      Value = 0x7FF2 << 48
	functionTag   Value = 0x7FF3 << 48
	cellTag       Value = 0x7FF4 << 48
	longTag       Value = 0x7FF8 << 48
	Empty         Value = 0x7FF9 << 48 // a short string adds its length to this tag
)

// IsInt reports whether v is an integer that is held as one.
//
//zet:inline
func IsInt(v Value) bool { return uint64(v>>53+1) <= 1 }

// IsNumber reports whether v is a number of either form.
//
//zet:inline
func IsNumber(v Value) bool { return v < Nil }

// IsTrue reports whether v is neither nil nor false.
//
//zet:inline
func IsTrue(v Value) bool { return v|1 != False }

// IsBool reports whether v is true or false.
//
//zet:inline
func IsBool(v Value) bool { return uint64(v-False) <= 1 }

// IsString reports whether v is a string.
//
//zet:inline
func IsString(v Value) bool { return v >= longTag }

// IsTable reports whether v is a table.
//
//zet:inline
func IsTable(v Value) bool { return v>>48 == tableTag>>48 }

// IsFunction reports whether v is a function.
//
//zet:inline
func IsFunction(v Value) bool { return v>>48 == functionTag>>48 }

//zet:inline
func isPointer(v Value) bool { return v >= tableTag && v < Empty }

// Bool gives a condition as a Value.
//
//zet:inline
func Bool(b bool) Value { return pick(b, True, False) }

// Table gives the table at t as a Value.
//
//zet:inline
func Table(t Ptr) Value { return tableTag | widen(t) }

// Address gives the place of a table, a closure or a cell.
//
//zet:inline
func Address(v Value) Ptr { return low(v) }
