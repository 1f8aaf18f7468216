-- Nimbi: take adjacent counters from one row or column. No general strategy is known,
-- so each board is searched.
-- zet run examples/scripts/nimbi.lua
local board = game("nimbi", { rows = 4, cols = 4 })
print(board:solve())
print()
print(board:solve(nil, { misere = true }))

local boards = game("nimbi", { rows = range(1, 4), cols = range(1, 5) })
for _, misere in ipairs { false, true } do
  print()
  print(boards:table(nil, { only = "outcome", misere = misere }))
end

print()
print(game("nimbi", { board = "XX.X/XXXX" }):solve())
