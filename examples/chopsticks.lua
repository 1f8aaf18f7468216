-- Chopsticks, a game with cycles: zet finds them, and counts endless play as a draw.
-- The position is {my hands, your hands}, as the player on move sees it.
local fingers = param("fingers", 5, "a hand counts modulo this number, and is out at 0")

return {
  about = "Add one of your hands to one of the other player's, or share out your own fingers anew. "
    .. "Whoever has both hands out loses.",
  start = { { 1, 1 }, { 1, 1 } },
  ---@param p integer[][]
  ---@param move Move
  moves = function(p, move)
    local mine, yours = p[1], p[2]
    for i, from in ipairs(mine) do
      for j, onto in ipairs(yours) do
        if from > 0 and onto > 0 then move({ with(yours, j, (from + onto) % fingers), mine }, i .. ">" .. j) end
      end
    end
    local total = mine[1] + mine[2]
    for a = math.max(0, total - fingers + 1), idiv(total, 2) do
      if a ~= math.min(mine[1], mine[2]) then move({ yours, { a, total - a } }, a .. "+" .. total - a) end
    end
  end,
  simplify = function(p)
    table.sort(p[1])
    table.sort(p[2])
    return p
  end,
}
