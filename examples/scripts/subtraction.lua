-- Subtraction games: the mex table, proved periods, and a heap of 10^15.
-- zet run examples/scripts/subtraction.lua

---@param set integer[]
local function subtraction(set) return game("subtraction", { set = set }) end

-- One line: the period, how it is known, and the values of one period.
---@param set integer[]
local function describe(set)
  local g = subtraction(set)
  local found = g:period()
  local values = g:table(nil, { to = found.preperiod + found.period - 1 }).values
  print(("{%s}: period %d, %s: %s"):format(table.concat(set, ","), found.period, found.status, table.concat(values, " ")))
end

print("== Each value is the least number that no move leads to. Take 1, 3 or 4:")
local g = subtraction { 1, 3, 4 }
for heap = 0, 13 do
  local heaps, values = {}, {}
  for i, move in ipairs(g:moves(heap)) do
    heaps[i], values[i] = move.to, g:solve(move.to).grundy
  end
  print(("%2d -> %-10s mex{%s} = %d"):format(heap, table.concat(heaps, " "), table.concat(values, ", "), g:solve(heap).grundy))
end

print("\n== Every finite set has a period that can be proved")
describe { 1, 2, 3 }
describe { 1, 3, 4 }

print("\n== {1,p} is 0 1 for odd p; for even p it has p/2 pairs 0 1, and then 2")
for p = 3, 8 do describe { 1, p } end

print("\n== {1,...,p} is n mod (p + 1)")
for p = 2, 5 do describe(range(1, p)) end
print(subtraction(range(1, 5)):verify(nil, { to = 1000, grundy = "pos % 6" }))

print("\n== The period answers any heap at once")
print(g:solve(10 ^ 15, { explain = true }))
