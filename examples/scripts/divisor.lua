-- The divisor game: take a number, with those of its divisors that are left.
-- zet run examples/scripts/divisor.lua [N]
local last = tonumber(arg[1] or 30)

print([[
The first player always wins. Either taking 1 wins, or the opponent has a winning
reply to it. That reply also takes 1, so the first player could have begun with it.
This strategy stealing names no move, but a search names them all.
]])
print(game("divisor", { n = 20 }):solve())
print()
print(game("divisor", { n = range(1, last) }):table())
