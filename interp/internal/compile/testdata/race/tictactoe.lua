-- Tic-tac-toe: a copy of the board for each move.
local threes = { { 1, 5, 9 }, { 3, 5, 7 } }
for i = 1, 3 do
  table.insert(threes, { i, i + 3, i + 6 })
  table.insert(threes, { 3 * i - 2, 3 * i - 1, 3 * i })
end

local function lost(board, player)
  local other = 3 - player
  for _, t in ipairs(threes) do
    if board[t[1]] == other and board[t[2]] == other and board[t[3]] == other then return true end
  end
  return false
end

return {
  partizan = true,
  start = { 0, 0, 0, 0, 0, 0, 0, 0, 0 },
  terminal = lost,
  score = function(board, player) return lost(board, player) and -1 or 0 end,
  moves = function(board, move, player)
    for cell = 1, 9 do
      if board[cell] == 0 then move(with(board, cell, player), cell) end
    end
  end,
}
