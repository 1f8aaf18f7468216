-- Epstein's Put or Take a Square, a game with no bound: zet widens its search until it has a proof.
return {
  about = "Add to the heap, or take from it, the largest square that it holds. Whoever empties it wins.",
  start = 92,
  ---@param n integer
  ---@param move Move
  moves = function(n, move)
    local square = math.floor(math.sqrt(n)) ^ 2
    if square > 0 then
      move(n - square, "take")
      move(n + square, "put")
    end
  end,
}
