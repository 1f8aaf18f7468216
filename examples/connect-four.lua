-- Connect Four. The full board is far too large to solve, so let the tree search advise and play.
--
--   zet estimate examples/connect-four.lua --playouts 1000
--   zet solve examples/connect-four.lua 4 3
local cols = param("cols", 7, "the columns of the board")
local rows = param("rows", 6, "its rows")
assert(cols >= 1 and rows >= 1 and cols % 1 == 0 and rows % 1 == 0, "cols and rows must be whole numbers, 1 or more")

-- A board lists its cells column by column, from the bottom up: 0 is empty, 1 is X and 2 is O.
local start = {}
for i = 1, cols * rows do start[i] = 0 end

-- How many of the player's discs follow (col, row) in one direction.
---@param board integer[]
---@param player Player
---@param col integer
---@param row integer
---@param right integer
---@param up integer
---@return integer
local function run(board, player, col, row, right, up)
  local n = 0
  col, row = col + right, row + up
  while col >= 1 and col <= cols and row >= 1 and row <= rows and board[(col - 1) * rows + row] == player do
    n, col, row = n + 1, col + right, row + up
  end
  return n
end

local directions = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

-- Whether the player's top disc in some column is one of four in a row. The last move is such a disc.
---@param board integer[]
---@param player Player
---@return boolean
local function has_four(board, player)
  for col = 1, cols do
    local row = rows
    while row > 0 and board[(col - 1) * rows + row] == 0 do row = row - 1 end
    if row > 0 and board[(col - 1) * rows + row] == player then
      for _, d in ipairs(directions) do
        if run(board, player, col, row, d[1], d[2]) + run(board, player, col, row, -d[1], -d[2]) >= 3 then return true end
      end
    end
  end
  return false
end

return {
  about = "Drop a disc into a column. Four in a row wins, and a full board is a draw.",
  partizan = true,
  start = start,
  terminal = function(board, player) return has_four(board, 3 - player) end,
  score = function(board, player) return has_four(board, 3 - player) and -1 or 0 end,
  ---@param board integer[]
  ---@param move Move
  ---@param player Player
  moves = function(board, move, player)
    for col = 1, cols do
      for i = (col - 1) * rows + 1, col * rows do
        if board[i] == 0 then
          board[i] = player
          move(board, col)
          board[i] = 0
          break
        end
      end
    end
  end,
  ---@param board integer[]
  show = function(board)
    local lines = { table.concat(range(1, cols), " ") }
    for row = rows, 1, -1 do
      local cells = {}
      for col = 1, cols do cells[col] = ({ "X", "O" })[board[(col - 1) * rows + row]] or "." end
      lines[#lines + 1] = table.concat(cells, " ")
    end
    return table.concat(lines, "\n")
  end,
}
