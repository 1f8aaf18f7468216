-- Wythoff's game. A move may change both heaps, so they are one position and not a sum.
local a = param("a", 5, "the first heap")
local b = param("b", 8, "the second heap")
assert(a >= 0 and a % 1 == 0 and b >= 0 and b % 1 == 0, "a and b must be whole numbers, 0 or more")

return {
  about = "Take any number from one of two heaps, or the same number from both. Whoever takes the last token wins. "
    .. "The moves a3, b3 and both3 take 3.",
  start = { a, b },
  ---@param p integer[]
  ---@param move Move
  moves = function(p, move)
    local x, y = p[1], p[2]
    for k = 1, x do move({ x - k, y }, "a" .. k) end
    for k = 1, y do move({ x, y - k }, "b" .. k) end
    for k = 1, math.min(x, y) do move({ x - k, y - k }, "both" .. k) end
  end,
}
