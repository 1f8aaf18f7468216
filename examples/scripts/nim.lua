-- Nim: the nim-sum in binary columns, every winning move, and Bouton's misère rule.
-- zet run examples/scripts/nim.lua
local nim = game("nim")

---@param title string
local function section(title) print("\n== " .. title) end

section("1 3 5 7 is lost for the player to move")
print(nim:solve(sum(1, 3, 5, 7), { explain = true }))

section("Every winning move evens the columns")
print(nim:solve(sum(7, 11, 13), { explain = true }))

section("In misère play, the winner differs only when no heap is above 1")
for _, heaps in ipairs { sum(1, 3, 5, 7), sum(1, 1, 4), sum(1, 1), sum(1, 1, 1) } do
  print(tostring(heaps) .. ": normal " .. nim:solve(heaps).outcome .. ", misère " .. nim:solve(heaps, { misere = true }).outcome)
end
print(nim:solve(sum(1, 1, 4), { misere = true, explain = true }))

section("Any heaps below 2^53 take no time")
print(nim:solve(sum(2 ^ 53 - 1, 10 ^ 15, 12345), { misere = true }))
