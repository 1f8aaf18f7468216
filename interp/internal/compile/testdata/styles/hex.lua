-- Hex. Style: a module table, zero-based arrays, string keys for a visited set, and a queue.
local M = { size = 5 }
M.offsets = { { dx = 1, dy = 0 }, { dx = -1, dy = 0 }, { dx = 0, dy = 1 }, { dx = 0, dy = -1 }, { dx = 1, dy = -1 }, { dx = -1, dy = 1 } }

function M.index(x, y) return y * M.size + x end
function M.coordinates(i) return i % M.size, math.floor(i / M.size) end

function M.connected(cells, who)
  local queue, visited = {}, {}
  for k = 0, M.size - 1 do
    local x, y = k, 0
    if who == 2 then x, y = y, x end
    if cells[M.index(x, y)] == who then
      queue[#queue + 1] = { x = x, y = y }
      visited[x .. "," .. y] = true
    end
  end
  while #queue > 0 do
    local at = table.remove(queue, 1)
    if (who == 1 and at.y or at.x) == M.size - 1 then return true end
    for _, o in pairs(M.offsets) do
      local x, y = at.x + o.dx, at.y + o.dy
      local key = x .. "," .. y
      if x >= 0 and y >= 0 and x < M.size and y < M.size and not visited[key] and cells[M.index(x, y)] == who then
        visited[key] = true
        table.insert(queue, { x = x, y = y })
      end
    end
  end
  return false
end

local cells = {}
for i = 0, M.size ^ 2 - 1 do cells[i] = 0 end

return {
  partizan = true,
  start = cells,
  terminal = function(p, player) return M.connected(p, 3 - player) end,
  moves = function(p, move, player)
    for i = 0, M.size ^ 2 - 1 do
      if p[i] == 0 then move(with(p, i, player), string.format("(%d, %d)", M.coordinates(i))) end
    end
  end,
}
