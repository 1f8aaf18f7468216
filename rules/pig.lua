-- Pig. Scores are those of the player on move and the opponent, so they swap when the turn passes.
local goal = param("goal", 100, "the score that wins")
assert(goal >= 1 and goal % 1 == 0, "goal must be a whole number, 1 or more")

-- `turn` is what has been rolled in this turn, and is not yet safe.
---@alias Scores {me: integer, you: integer, turn: integer, rolling: boolean?}

return {
  about = "Roll a die as often as you dare, then hold to bank what you rolled. "
    .. "A 1 loses it and ends your turn. The first to bank the goal wins.",
  start = { me = 0, you = 0, turn = 0 },
  terminal = function(p) return p.you >= goal end,
  score = -1,
  ---@param p Scores
  ---@param move Move
  moves = function(p, move)
    if p.me + p.turn < goal then move(with(p, "rolling", true), "roll", { again = true }) end
    if p.turn > 0 then move({ me = p.you, you = p.me + p.turn, turn = 0 }, "hold") end
  end,
  ---@param p Scores
  ---@param outcome Outcome
  chance = function(p, outcome)
    if not p.rolling then return end
    outcome({ me = p.you, you = p.me, turn = 0 }, 1, 1, { pass = true })
    for die = 2, 6 do outcome({ me = p.me, you = p.you, turn = p.turn + die }, 1, die) end
  end,
  policies = {
    ---@param p Scores
    hold20 = function(p) return (p.turn >= 20 or p.me + p.turn >= goal) and "hold" or "roll" end,
  },
  ---@param p Scores
  show = function(p)
    return "on move: " .. p.me .. " banked, " .. p.turn .. " at risk; opponent: " .. p.you .. "; goal: " .. goal
  end,
}
