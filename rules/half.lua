-- A subtraction game whose set depends on the heap.
return {
  about = "Take at least one token and at most half of the heap. Whoever cannot move loses.",
  start = 100,
  ---@param n integer
  ---@param move Move
  moves = function(n, move)
    for k = 1, idiv(n, 2) do move(n - k, k) end
  end,
}
