-- Shut the Box. Style: chance, a recursive local function, a stack, and table.concat for labels.
local function total(list)
  local n = 0
  for i = 1, #list do n = n + list[i] end
  return n
end

return {
  players = 1,
  minimize = true,
  start = { open = range(1, 12) },
  terminal = function(p) return #p.open == 0 and "shut" end,
  score = function(p) return total(p.open) end,
  chance = function(p, outcome)
    if p.roll then return end
    for roll = 2, 12 do
      outcome({ open = p.open, roll = roll }, 6 - math.abs(roll - 7), "rolled " .. roll)
    end
  end,
  moves = function(p, move)
    local chosen = {}
    local function search(from, left)
      if left == 0 then
        local gone, open = {}, {}
        for _, tile in ipairs(chosen) do gone[tile] = true end
        for _, tile in ipairs(p.open) do
          if not gone[tile] then open[#open + 1] = tile end
        end
        return move({ open = open }, table.concat(chosen, "+"))
      end
      for i = from, #p.open do
        if p.open[i] <= left then
          table.insert(chosen, p.open[i])
          search(i + 1, left - p.open[i])
          table.remove(chosen)
        end
      end
    end
    search(1, p.roll)
  end,
}
