-- Chomp (D. Gale, 1974). Nobody eats the poisoned corner: whoever is left with it has no move.
local rows = param("rows", 4, "the number of rows")
local cols = param("cols", 7, "the number of columns")
local bar = grid(rows, cols)
assert(#bar.cells <= 4096, "too many pieces: the bar can have at most 4096 squares")

local options = {}
for square = 2, #bar.cells do
  local row, col = bar.row(square), bar.col(square)
  local bite = {}
  for r = row, rows do
    for c = col, cols do bite[#bite + 1] = bar.at(r, c) end
  end
  options[#options + 1] = { need = { square }, remove = bite, label = bar.name(square) }
end

return {
  about = "Eat a square of chocolate, and all that lie below it and to its right. Square a1 is poisoned.",
  start = bar.cells,
  moves = take.pieces(options),
  show = bar.show,
}
