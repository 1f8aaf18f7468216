-- The water-jug puzzle: a solitaire in which each move costs a point, and the total is minimised.
local sizes = param("sizes", { 8, 5, 3 }, "what the jugs hold; the first starts full")
local goal = param("goal", 4, "the amount to measure")

local start = {}
for i = 1, #sizes do start[i] = i == 1 and sizes[1] or 0 end

return {
  about = "Pour from jug to jug until one holds the goal, in the fewest pourings.",
  players = 1,
  minimize = true,
  score = 0,
  start = start,
  ---@param water integer[]
  terminal = function(water)
    for _, amount in ipairs(water) do
      if amount == goal then return true end
    end
  end,
  ---@param water integer[]
  ---@param move Move
  moves = function(water, move)
    for from = 1, #water do
      for to = 1, #water do
        local amount = math.min(water[from], sizes[to] - water[to])
        if from ~= to and amount > 0 then
          local after = with(water, from, water[from] - amount)
          after[to] = after[to] + amount
          move(after, from .. ">" .. to, { points = 1 })
        end
      end
    end
  end,
}
