-- Sliding rows, as in 2048. Style: text that is split, rewritten with gsub and joined again.
local function split(text, separator)
  local parts = {}
  for part in string.gmatch(text, "[^" .. separator .. "]+") do table.insert(parts, part) end
  return parts
end

local function squeeze(row)
  local gained = 0
  local packed = row:gsub("0", ""):gsub("(%d)%1", function(digit)
    gained = gained + 2 ^ (digit + 1)
    return tostring(math.min(9, digit + 1))
  end)
  return packed .. string.rep("0", #row - #packed), gained
end

local function turn(rows)
  local turned = {}
  for c = 1, #rows do
    local letters = {}
    for r = #rows, 1, -1 do letters[#letters + 1] = rows[r]:sub(c, c) end
    turned[c] = table.concat(letters)
  end
  return turned
end

return {
  players = 1,
  score = 0,
  start = "?0000/0000/0010/0000",
  chance = function(s, outcome)
    local board = s:match("^%?(.*)")
    if not board then return end
    for at in board:gmatch("()0") do
      outcome(board:sub(1, at - 1) .. 1 .. board:sub(at + 1), 9, at)
      outcome(board:sub(1, at - 1) .. 2 .. board:sub(at + 1), 1, at)
    end
  end,
  moves = function(s, move)
    local rows = split(s, "/")
    for _, name in ipairs({ "left", "down", "right", "up" }) do
      local after, points = {}, 0
      for r, row in ipairs(rows) do
        local packed, gained = squeeze(row)
        after[r], points = packed, points + gained
      end
      if table.concat(after) ~= table.concat(rows) then move("?" .. table.concat(after, "/"), name, { points = points }) end
      rows = turn(rows)
    end
  end,
}
