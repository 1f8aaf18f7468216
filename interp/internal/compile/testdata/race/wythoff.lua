-- Wythoff's game: a new list for each move.
return {
  start = { 400, 400 },
  moves = function(heaps, move)
    local a, b = heaps[1], heaps[2]
    for taken = 1, a do move({ a - taken, b }) end
    for taken = 1, b do move({ a, b - taken }) end
    for taken = 1, math.min(a, b) do move({ a - taken, b - taken }) end
  end,
}
