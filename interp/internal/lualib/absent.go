package lualib

// LeftOut says why one of Lua's own globals is not here, or gives "".
func LeftOut(name string) string {
	why, _ := leftOut(name)
	return why
}

func leftOut(name string) (why, instead string) {
	switch name {
	case "io":
		return "Lua code here cannot reach files", "take input with param(name, default), and show output with print"
	case "os":
		return "Lua code here cannot reach the clock or the system", "take input with param(name, default); stop with error(message)"
	case "require", "module", "package", "dofile", "loadfile":
		return "Lua code here cannot load other files", "put the code in this file; math, string, table and bit are always there"
	case "load", "loadstring":
		return "code cannot be made at run time", "use a function, and tonumber to read a number"
	case "pcall", "xpcall":
		return "errors cannot be caught", "test for the condition before the call"
	case "coroutine":
		return "there are no coroutines", "pass a function to call for each value, as moves does with move"
	case "debug", "getfenv", "setfenv", "newproxy":
		return "it would reach past the sandbox", "use print to look at values, and tables to hold them"
	case "collectgarbage", "gcinfo":
		return "memory is managed for you", "leave it out; --max-memory sets the limit"
	}
	return "", ""
}

// Instead says what to write for a name that other Luas or other languages have, such as
// "None" or "table.unpack", or gives "".
func Instead(name string) string {
	switch name {
	case "math.random", "math.randomseed", "random":
		return "there are no random numbers, since the same question must get the same answer: " +
			"describe luck with chance(pos, outcome), and sample it with simulate"
	case "True", "TRUE":
		return "write true"
	case "False", "FALSE":
		return "write false"
	case "None", "null", "NULL", "Nil", "undefined":
		return "write nil"
	case "len", "length", "rawlen":
		return "the length of a list or string is #x"
	case "str":
		return "write tostring"
	case "int":
		return "write math.floor(x), or tonumber(text)"
	case "enumerate":
		return "write ipairs"
	case "this":
		return "write self"
	case "xor", "bit32", "bitop":
		return "write bit.bxor, bit.band, bit.bor, bit.lshift or bit.rshift"
	case "utf8":
		return "strings are bytes in Lua 5.1: keep characters as the items of a list"
	case "abs", "ceil", "floor", "max", "min", "sqrt":
		return "write math." + name
	case "table.unpack":
		return "write unpack"
	case "table.pack":
		return `write {n = select("#", ...), ...}`
	case "table.move", "table.copy", "table.clone", "table.slice":
		return "write copy(t), or a for loop"
	case "table.append", "table.push", "table.add":
		return "write table.insert(list, value)"
	case "table.pop":
		return "write table.remove(list)"
	case "table.join", "string.join":
		return "write table.concat(list, separator)"
	case "table.foreach", "table.foreachi", "table.contains", "table.find":
		return "write a for loop over pairs or ipairs"
	case "table.setn":
		return "leave it out: a list's length follows from its items"
	case "string.split":
		return `write for word in text:gmatch("%S+") do … end`
	case "string.gfind":
		return "write string.gmatch"
	case "string.pack", "string.unpack", "string.dump":
		return "Lua here has none; string.char and string.byte convert bytes"
	case "math.tointeger", "math.type":
		return "all numbers are of one type in Lua 5.1: x is whole if x == math.floor(x)"
	case "math.maxinteger", "math.mininteger", "math.inf":
		return "write math.huge; integers are exact up to 2^53"
	case "math.round":
		return "write math.floor(x + 0.5)"
	case "math.mod":
		return "write a % b, or math.fmod(a, b)"
	case "math.log2":
		return "write math.log(x) / math.log(2)"
	case "math.gcd", "math.idiv":
		return "write " + name[len("math."):]
	}
	_, instead := leftOut(name)
	return instead
}
