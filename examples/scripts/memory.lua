-- Memory: how long it takes with three kinds of recall, and how two perfect players do.
-- zet run examples/scripts/memory.lua [PLOT FILE]
local recalls = { "none", "last", "perfect" }

print("== Turns to clear the table: the mean, and the standard deviation")
print("cards" .. ("%19s"):rep(3):format(unpack(recalls)))
local chart = { title = "Memory", xlabel = "cards", ylabel = "turns ± one standard deviation" }
for i, recall in ipairs(recalls) do chart[i] = { name = "recall: " .. recall, x = range(2, 30, 2), y = {}, spread = {} } end
for row, cards in ipairs(chart[1].x) do
  local line = ("%5d"):format(cards)
  for i, recall in ipairs(recalls) do
    local answer = game("memory", { cards = cards, recall = recall }):solve()
    chart[i].y[row], chart[i].spread[row] = answer.value, answer.sd
    line = line .. ("%11.4f ±%6.2f"):format(answer.value, answer.sd)
  end
  assert(chart[1].y[row] == cards ^ 2 / 4)
  print(line)
end
plot(arg[1] or "memory.svg", chart)

print("\nWith no recall, n cards take n²/4 turns. With perfect recall they take about 0.807n")
print(("(Velleman and Warrington, 2013): 400 cards take %.3fn."):format(game("memory", { cards = 400 }):solve().value / 400))

-- The chance of a pair in the next turn.
---@param g Game
---@param pos table
---@return string
local function success(g, pos)
  local pair, all = 0, 0
  for _, outcome in ipairs(g:moves(pos)) do
    all = all + outcome.weight
    if outcome.to.cards < pos.cards then pair = pair + outcome.weight end
  end
  return pair / gcd(pair, all) .. "/" .. all / gcd(pair, all)
end
local last = game("memory", { cards = 20, recall = "last" })
print("\n== Remembering the last turn only, with n = 20 cards")
print("With nothing known, a turn succeeds with 1/(n-1) = " .. success(last, last.start) .. ".")
print("After a miss, with 2/(n-2) or failing that 1/(n-3): " .. success(last, { cards = 20, known = 2 }) .. " in all.")

print("\n== Two players and 4 cards: who scores the next pair?")
local duel = game("memory-duel", { cards = 4, goal = "next", stall = false })
for _, step in ipairs { "two", "one" } do
  print(("Turning %s, and no stalling after that: the first player, with probability %s."):format(
    step, duel:solve(with(duel.start, "step", step)).exact.endings.win))
end
local stalled = game("memory-duel", { cards = 4, goal = "next" }):solve()
print(("With stalling, the best move is to turn %s, for a value of %s."):format(stalled.best[1].label, stalled.exact.value))

-- Zwick and Paterson's recurrence (1993) for the mover's lead, with n pairs and k known cards.
local known = {}
---@param n integer
---@param k integer
---@return number
local function lead(n, k)
  if k >= n then return n end
  local key = n .. "," .. k
  if not known[key] then
    local p, d = k / (2 * n - k), 2 * n - k - 1
    local matched = k > 0 and p * (1 + lead(n - 1, k - 1)) or 0
    local best = matched - (1 - p) * ((k - 1) * (1 + lead(n - 1, k)) + 2 * (n - k - 1) * lead(n, k + 2)) / d
    if k >= 1 then best = math.max(best, matched - (1 - p) * lead(n, k + 1)) end
    known[key] = k >= 2 and math.max(best, 0) or best
  end
  return known[key]
end

print("\n== The first player's expected lead in pairs")
print("cards     by zet  by the recurrence")
for n = 1, 10 do
  local answer = game("memory-duel", { cards = 2 * n }):solve()
  assert(math.abs(answer.value - lead(n, 0)) < 1e-12)
  print(("%5d %10.6f %10.6f   exactly %s"):format(2 * n, answer.value, lead(n, 0), answer.exact.value))
end
