-- Nimbi, also called Tac Tix (Piet Hein). Hein played it misère: add --misere.
local rows = param("rows", 4, "the number of rows")
local cols = param("cols", 4, "the number of columns")
local shape = param("board", "", "any shape instead, row by row, such as XX.X/XXXX")
local board = shape == "" and grid(rows, cols) or grid(shape)
assert(#board.cells * (board.rows + board.cols) <= 2 ^ 17, "too many pieces: use a smaller board")

-- A move is named by its counter, such as b2, or by the two ends of its run, such as b2-d2.
local options = {}
for _, first in ipairs(board.cells) do
  options[#options + 1] = { need = { first }, label = board.name(first) }
  for _, ray in ipairs { board.ray(first, 0, 1), board.ray(first, 1, 0) } do
    for last = 2, #ray do
      local label = board.name(first) .. "-" .. board.name(ray[last])
      options[#options + 1] = { need = { unpack(ray, 1, last) }, label = label }
    end
  end
end

return {
  about = "Take one or more adjacent counters from one row or column.",
  start = board.cells,
  moves = take.pieces(options),
  show = board.show,
}
