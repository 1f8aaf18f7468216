-- Coins in a row: the colouring tactic, best play, and who wins a random row.
-- zet run examples/scripts/coins.lua [LONGEST ROW]
local longest = tonumber(arg[1] or 9)

local coins = game("coins")
local total = 0
for _, coin in ipairs(coins.params.row) do total = total + coin end
print(coins:show(coins.start))

-- The value is the lead, so the first player gets half of the total and the lead together.
---@param name string
---@param answer Answer
local function report(name, answer)
  local first = (total + answer.value) / 2
  print(("%s starts on the %s, and gets %d against %d."):format(name, answer.best[1].label, first, total - first))
end
report("Colouring, against its best reply,", coins:solve(nil, { policy = { "colour", "exploit" } }))
report("Best play", coins:solve())

-- Here the position is the row itself, so that all rows share what has been solved.
local rows = game {
  start = {},
  score = 0,
  moves = function(row, move)
    if #row == 0 then return end
    move({ unpack(row, 2) }, "left", { points = row[1] })
    move({ unpack(row, 1, #row - 1) }, "right", { points = row[#row] })
  end,
}

-- Counts the outcomes of all the ways to fill a row with coins of 1, 2 and 5.
---@param row integer[]
---@param length integer
---@param counts table<string, integer>
local function tally(row, length, counts)
  if #row == length then
    local outcome = rows:solve(row, { only = "outcome" }).outcome
    counts[outcome] = counts[outcome] + 1
    return
  end
  for _, coin in ipairs { 1, 2, 5 } do tally(with(row, #row + 1, coin), length, counts) end
end

print("\nAll rows of 1, 2 and 5, for the first player:")
print("coins   wins   ties  loses")
for length = 1, longest do
  local counts = { win = 0, draw = 0, loss = 0 }
  tally({}, length, counts)
  print(("%5d %6d %6d %6d"):format(length, counts.win, counts.draw, counts.loss))
end
print("An even row is never lost. An odd row favours the second player only once it is long.")
