-- Nimbi on a triangle, whose lines run in three directions.
--
--   zet solve examples/triangle-nimbi.lua 5 --misere
local side = param("side", 4, "the number of counters along a side")

-- Pushed to the left, the triangle is half a grid, with lines across, down and diagonally down.
local lines = {}
for row = 1, side do lines[row] = ("X"):rep(row) .. ("."):rep(side - row) end
local board = grid(table.concat(lines, "/"))

local options = {}
for _, first in ipairs(board.cells) do
  options[#options + 1] = { need = { first }, label = board.name(first) }
  for _, ray in ipairs { board.ray(first, 0, 1), board.ray(first, 1, 0), board.ray(first, 1, 1) } do
    for last = 2, #ray do
      local label = board.name(first) .. "-" .. board.name(ray[last])
      options[#options + 1] = { need = { unpack(ray, 1, last) }, label = label }
    end
  end
end

return {
  about = "Take one or more adjacent counters from one line of a triangle. Counter b3 is the second of row 3.",
  start = board.cells,
  moves = take.pieces(options),
  ---@param left integer[]
  show = function(left)
    local there, text = {}, {}
    for _, cell in ipairs(left) do there[cell] = "X" end
    for row = 1, side do
      text[row] = ("%2d"):format(row) .. (" "):rep(side - row)
      for col = 1, row do text[row] = text[row] .. " " .. (there[board.at(row, col)] or ".") end
    end
    return table.concat(text, "\n")
  end,
}
