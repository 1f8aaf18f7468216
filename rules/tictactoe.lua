-- Tic-tac-toe. The board lists the squares row by row: 0 is empty, 1 is X and 2 is O.
local lines = {
  { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 },
  { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 },
  { 1, 5, 9 }, { 3, 5, 7 },
}

-- Whether the player on move faces three in a row.
---@param board integer[]
---@param player Player
---@return boolean
local function beaten(board, player)
  local other = 3 - player
  for _, line in ipairs(lines) do
    if board[line[1]] == other and board[line[2]] == other and board[line[3]] == other then return true end
  end
  return false
end

return {
  about = "Mark an empty square, numbered 1 to 9. Three in a row wins, and a full board is a draw.",
  partizan = true,
  start = { 0, 0, 0, 0, 0, 0, 0, 0, 0 },
  terminal = beaten,
  score = function(board, player) return beaten(board, player) and -1 or 0 end,
  ---@param board integer[]
  ---@param move Move
  ---@param player Player
  moves = function(board, move, player)
    for i = 1, 9 do
      if board[i] == 0 then move(with(board, i, player), i) end
    end
  end,
  show = function(board)
    local marks = {}
    for i = 1, 9 do marks[i] = ({ "X", "O" })[board[i]] or i end
    return (" %s | %s | %s\n---+---+---\n %s | %s | %s\n---+---+---\n %s | %s | %s"):format(unpack(marks))
  end,
}
