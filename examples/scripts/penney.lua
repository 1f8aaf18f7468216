-- Penney's game: the table of chances, best replies, waiting times, Conway's numbers, and a match.
-- zet run examples/scripts/penney.lua [TIME BETWEEN TOSSES]
local patterns = { "HHH", "HHT", "HTH", "HTT", "THH", "THT", "TTH", "TTT" }

---@param ... string
local function race(...) return game("penney", { patterns = { ... } }) end

-- The odds of a fraction: "7/8" is "7 to 1".
---@param fraction string
---@return string
local function odds(fraction)
  local wins, all = fraction:match("(%d+)/(%d+)")
  return wins .. " to " .. all - wins
end

print("== The chance that the pattern on the left comes before the one on top")
print("   " .. ("%6s"):rep(8):format(unpack(patterns)))
local reply = {}
for _, a in ipairs(patterns) do
  local line = a
  for _, b in ipairs(patterns) do
    local answer = race(a, b):solve()
    line = line .. ("%6s"):format(a == b and "-" or answer.exact.value)
    if not reply[b] or answer.value > reply[b].value then
      reply[b] = { pattern = a, value = answer.value, odds = a ~= b and odds(answer.exact.value) }
    end
  end
  print(line)
end

print("\n== The best reply: flip the second toss, then append the first two")
for _, a in ipairs(patterns) do
  assert(reply[a].pattern == (a:sub(2, 2) == "H" and "T" or "H") .. a:sub(1, 2))
  print(("%s is beaten by %s, %s. Alone, it takes %s tosses on average."):format(
    a, reply[a].pattern, reply[a].odds, race(a):solve().exact.length))
end

print("\n== No pattern is best: the replies go round")
local cycle = { "HHT" }
repeat cycle[#cycle + 1] = reply[cycle[#cycle]].pattern until cycle[#cycle] == cycle[1]
print(table.concat(cycle, " < "))

-- Conway's number has a bit for each length at which the end of a is the start of b.
---@param a string
---@param b string
---@return integer
local function correlation(a, b)
  local n = 0
  for k = 1, #a do
    if a:sub(-k) == b:sub(1, k) then n = n + 2 ^ (k - 1) end
  end
  return n
end

print("\n== Conway's numbers, for A = HHH and B = THH")
local A, B = "HHH", "THH"
local AA, AB, BB, BA = correlation(A, A), correlation(A, B), correlation(B, B), correlation(B, A)
print(("AA = %d, AB = %d, BB = %d, BA = %d, so B's odds are (AA - AB):(BB - BA) = %d:%d."):format(AA, AB, BB, BA, AA - AB, BB - BA))
print(race(A, B):solve())

print("\n== A simulation beside the exact figure")
print(race(A, B):simulate(nil, { games = 100000, seed = 1 }))

print("\n== Your turn: name a pattern for ten rounds, or type quit")
game("penney-duel"):play(nil, { rounds = 10, keep = true, pace = arg[1] or "200ms" })
