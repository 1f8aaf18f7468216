-- The divisor game (F. Schuh, 1952). The first player always wins: if taking 1 loses to some reply,
-- then that reply, which takes 1 as well, wins as a first move. This does not say which move it is.
local n = param("n", 20, "the highest number")
assert(n >= 0 and n % 1 == 0, "n must be a whole number, 0 or more")
assert(n <= 65536, "too many pieces: n can be at most 65536")

local options = {}
for k = 1, n do
  options[k] = { need = { k }, remove = divisors(k), label = k }
end

return {
  about = "Take one of the numbers 1 to n, together with its divisors that are still there.",
  start = range(1, n),
  moves = take.pieces(options),
  -- Ten numbers to a line, with a dot for each that has gone.
  ---@param left integer[]
  show = function(left)
    local there, text, cell = {}, {}, "%" .. #tostring(n) .. "s"
    for _, k in ipairs(left) do there[k] = k end
    for k = 1, n do
      text[k] = (k == 1 and "" or k % 10 == 1 and "\n" or " ") .. cell:format(there[k] or ".")
    end
    return table.concat(text)
  end,
}
