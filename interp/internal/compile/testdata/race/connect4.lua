-- Connect Four on 5 by 4: a board that is changed and changed back.
local WIDTH, HEIGHT = 5, 4
local empty, fours = {}, {}
for x = 0, WIDTH - 1 do
  for y = 0, HEIGHT - 1 do
    local cell = x * HEIGHT + y + 1
    empty[cell] = 0
    for _, way in ipairs({ { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }) do
      local top = y + 3 * way[2]
      if x + 3 * way[1] < WIDTH and top >= 0 and top < HEIGHT then
        local step = way[1] * HEIGHT + way[2]
        table.insert(fours, range(cell, cell + 3 * step, step))
      end
    end
  end
end

local function lost(board, player)
  local other = 3 - player
  for _, f in ipairs(fours) do
    if board[f[1]] == other and board[f[2]] == other and board[f[3]] == other and board[f[4]] == other then return true end
  end
  return false
end

return {
  partizan = true,
  start = empty,
  terminal = lost,
  score = function(board, player) return lost(board, player) and -1 or 0 end,
  moves = function(board, move, player)
    for x = 0, WIDTH - 1 do
      for cell = x * HEIGHT + 1, (x + 1) * HEIGHT do
        if board[cell] == 0 then
          board[cell] = player
          move(board, x + 1)
          board[cell] = 0
          break
        end
      end
    end
  end,
}
