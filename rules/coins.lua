-- Coins in a row. The position is the stretch of the row that is still there.
local row = param("row", { 5, 2, 1, 1, 5, 2, 1, 5, 2, 2, 1, 5, 2, 2 }, "the coins, from left to right")

---@alias Stretch {first: integer, last: integer}

-- The worth of every other coin, from one end of the stretch.
---@param from integer
---@param to integer
---@param step integer
---@return number
local function alternate(from, to, step)
  local total = 0
  for i = from, to, step do total = total + row[i] end
  return total
end

return {
  about = "Take the coin at either end of a row. The value is the lead of the player on move.",
  start = { first = 1, last = #row },
  score = 0,
  ---@param p Stretch
  ---@param move Move
  moves = function(p, move)
    if p.first > p.last then return end
    move({ first = p.first + 1, last = p.last }, "left", { points = row[p.first] })
    if p.first < p.last then
      move({ first = p.first, last = p.last - 1 }, "right", { points = row[p.last] })
    end
  end,
  policies = {
    -- Colour the coins alternately. On an even row, the player on move can have all of either colour.
    ---@param p Stretch
    colour = function(p)
      local left, right = row[p.first], row[p.last]
      if (p.last - p.first) % 2 == 1 then
        left, right = alternate(p.first, p.last, 2), alternate(p.last, p.first, -2)
      end
      return left >= right and "left" or "right"
    end,
  },
  ---@param p Stretch
  show = function(p)
    if p.first > p.last then return "no coins" end
    return table.concat(row, " ", p.first, p.last)
  end,
}
