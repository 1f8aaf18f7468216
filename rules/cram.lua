-- Cram. The pieces are the squares that are still free, and a domino takes two of them.
local rows = param("rows", 4, "the number of rows")
local cols = param("cols", 5, "the number of columns")
local shape = param("board", "", "any shape instead, row by row, such as XX.X/XXXX")
local board = shape == "" and grid(rows, cols) or grid(shape)

local options = {}
for _, a in ipairs(board.cells) do
  local row, col = board.row(a), board.col(a)
  for down = 0, 1 do
    local b = board.at(row + down, col + 1 - down)
    if b then options[#options + 1] = { need = { a, b }, label = board.name(a) .. "-" .. board.name(b) } end
  end
end

return {
  about = "Lay a domino, across or down, on two free squares. A free square is drawn as X.",
  start = board.cells,
  moves = take.pieces(options),
  show = board.show,
}
