-- Lasker's Nim: take from a heap as in Nim, or split it in two.
-- Its Grundy values are Nim's with each pair 4k+3, 4k+4 swapped: zet table lasker.lua --to 16
local nim = take.code("0.[3]")

return {
  about = "Take any number from one heap, or split a heap in two. Whoever takes the last token wins.",
  start = sum(2, 5, 7),
  ---@param n integer
  ---@param move Move
  moves = function(n, move)
    nim(n, move)
    for a = 1, idiv(n, 2) do move(sum(a, n - a), a .. "+" .. n - a) end
  end,
}
