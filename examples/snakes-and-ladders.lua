-- Snakes and ladders, on the board of Milton Bradley's Chutes and Ladders. Alone, the question is
-- how long it takes; with two, how much it helps to go first.
--
--   zet solve examples/snakes-and-ladders.lua
--   zet simulate examples/snakes-and-ladders.lua players=2
local players = param("players", 1, "1 or 2")
assert(players == 1 or players == 2, "players must be 1 or 2")

local last = 100
local jumps = {
  [1] = 38, [4] = 14, [9] = 31, [21] = 42, [28] = 84, [36] = 44, [51] = 67, [71] = 91, [80] = 100,
  [16] = 6, [47] = 26, [49] = 11, [56] = 53, [62] = 19, [64] = 60, [87] = 24, [93] = 73, [95] = 75, [98] = 78,
}

-- A roll that would overshoot the last square is lost.
---@param square integer
---@param die integer
---@return integer
local function land(square, die)
  if square + die > last then return square end
  return jumps[square + die] or square + die
end

return {
  about = "Roll a die and move on; climb the ladders and slide down the snakes. Land exactly on 100.",
  players = players,
  -- The squares of the players, beginning with the one on move.
  start = players == 1 and { 0 } or { 0, 0 },
  terminal = function(squares) return squares[players] == last end,
  score = players == 1 and 0 or -1,
  ---@param squares integer[]
  ---@param outcome Outcome
  chance = function(squares, outcome)
    for die = 1, 6 do
      if players == 1 then
        outcome({ land(squares[1], die) }, 1, die, { points = 1 })
      else
        outcome({ squares[2], land(squares[1], die) }, 1, die, { pass = true })
      end
    end
  end,
}
