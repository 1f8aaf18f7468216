-- Reversi on 6 by 6. Style: rows in a table, global functions, a deep copy written by hand.
SIZE = 6
DIRECTIONS = { {-1,-1}, {-1,0}, {-1,1}, {0,-1}, {0,1}, {1,-1}, {1,0}, {1,1} }

function deepcopy(o)
  if type(o) ~= "table" then return o end
  local c = {}
  for k, v in pairs(o) do c[k] = deepcopy(v) end
  return c
end

function onBoard(r, c) return r >= 1 and r <= SIZE and c >= 1 and c <= SIZE end

function flipsFor(board, r, c, me)
  local flips = {}
  if board[r][c] ~= "." then return flips end
  for _, d in ipairs(DIRECTIONS) do
    local run, y, x = {}, r + d[1], c + d[2]
    while onBoard(y, x) and board[y][x] ~= "." and board[y][x] ~= me do
      table.insert(run, { y, x })
      y, x = y + d[1], x + d[2]
    end
    if onBoard(y, x) and board[y][x] == me then
      for _, square in ipairs(run) do table.insert(flips, square) end
    end
  end
  return flips
end

local board = {}
for r = 1, SIZE do
  board[r] = {}
  for c = 1, SIZE do board[r][c] = "." end
end
board[3][3], board[4][4], board[3][4], board[4][3] = "W", "W", "B", "B"

return {
  partizan = true,
  start = { board = board, passes = 0 },
  terminal = function(state) return state.passes == 2 end,
  moves = function(state, move, player)
    local me, any = ({ "B", "W" })[player], false
    for r = 1, SIZE do
      for c = 1, SIZE do
        local flips = flipsFor(state.board, r, c, me)
        if #flips > 0 then
          local after = deepcopy(state.board)
          after[r][c] = me
          for _, square in ipairs(flips) do after[square[1]][square[2]] = me end
          move({ board = after, passes = 0 }, string.char(96 + c) .. r)
          any = true
        end
      end
    end
    if not any then move({ board = state.board, passes = state.passes + 1 }, "pass") end
  end,
  score = function(state, player)
    local count = { B = 0, W = 0, ["."] = 0 }
    for _, row in ipairs(state.board) do
      for _, disc in ipairs(row) do count[disc] = count[disc] + 1 end
    end
    return (count.B - count.W) * (player == 1 and 1 or -1)
  end,
}
