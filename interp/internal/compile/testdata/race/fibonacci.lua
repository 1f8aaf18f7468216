-- Fibonacci Nim: records, and labels made of text.
return {
  start = { left = 1200, limit = 1199 },
  moves = function(pos, move)
    for taken = 1, math.min(pos.limit, pos.left) do
      local rest = pos.left - taken
      move({ left = rest, limit = math.min(2 * taken, rest) }, "take " .. taken)
    end
  end,
}
