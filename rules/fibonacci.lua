-- Fibonacci Nim. The set depends on the last move, so the position holds the limit too.
-- With factor 2, the first player loses exactly when n is a Fibonacci number.
local n = param("n", 20, "the tokens in the heap")
local factor = param("factor", 2, "a move takes at most this many times the move before it")
assert(n >= 1 and n % 1 == 0, "n must be a whole number, 1 or more")
assert(factor >= 1, "factor must be 1 or more")

return {
  about = "First take any amount but the whole heap, then at most `factor` times the last take. "
    .. "Whoever takes the last token wins.",
  start = { left = n, limit = n - 1 },
  ---@param p {left: integer, limit: integer}
  ---@param move Move
  moves = function(p, move)
    for k = 1, math.min(p.limit, p.left) do
      local left = p.left - k
      -- A limit above what is left changes nothing, so cap it: equal games get equal positions.
      move({ left = left, limit = math.min(math.floor(factor * k), left) }, k)
    end
  end,
  show = function(p)
    if p.left == 0 then return "none left" end
    return p.left .. " left; take at most " .. p.limit
  end,
}
