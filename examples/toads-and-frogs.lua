-- Toads and Frogs, a partizan game: player 1 moves toads (T) right, and player 2 frogs (F) left.
local strip = param("strip", "TT..FF", "the squares: T, F, or . for an empty one")
assert(strip:match("^[TF.]*$"), "strip may hold only T, F and .")

local steps = {
  { ["T."] = ".T", ["TF."] = ".FT" },
  { [".F"] = "F.", [".TF"] = "FT." },
}

return {
  about = "Step forward, or jump over one opponent, to an empty square. Whoever cannot move loses.",
  partizan = true,
  start = strip,
  ---@param s string
  ---@param move Move
  ---@param player Player
  moves = function(s, move, player)
    for first = 1, #s do
      for last = first + 1, math.min(first + 2, #s) do
        local after = steps[player][s:sub(first, last)]
        -- The label is the square that the animal leaves.
        if after then move(s:sub(1, first - 1) .. after .. s:sub(last + 1), player == 1 and first or last) end
      end
    end
  end,
}
