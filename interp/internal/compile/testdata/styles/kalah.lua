-- Kalah. Style: a class with a metatable, and methods.
local Board = {}
Board.__index = Board

function Board.new(pits)
  local self = setmetatable({}, Board)
  self.pits = { unpack(pits) }
  self.captured = 0
  return self
end

function Board:sow(from)
  local seeds, at = self.pits[from], from
  self.pits[from] = 0
  while seeds > 0 do
    at = at % 13 + 1
    if at == 7 then self.captured = self.captured + 1 else self.pits[at] = self.pits[at] + 1 end
    seeds = seeds - 1
  end
  return at
end

function Board:capture(at)
  local opposite = 14 - at
  if at < 7 and self.pits[at] == 1 and self.pits[opposite] > 0 then
    self.captured = self.captured + 1 + self.pits[opposite]
    self.pits[at], self.pits[opposite] = 0, 0
  end
end

function Board:turned()
  local pits = {}
  for i = 1, 6 do pits[i], pits[i + 7] = self.pits[i + 7], self.pits[i] end
  pits[7] = 0
  return pits
end

function Board:side(first)
  local total = 0
  for i = first, first + 5 do total = total + self.pits[i] end
  return total
end

return {
  start = { 3, 3, 3, 3, 3, 3, 0, 3, 3, 3, 3, 3, 3 },
  terminal = function(pits)
    local board = Board.new(pits)
    return board:side(1) == 0 or board:side(8) == 0
  end,
  score = function(pits)
    local board = Board.new(pits)
    return board:side(1) - board:side(8)
  end,
  moves = function(pits, move)
    for pit = 1, 6 do
      if pits[pit] > 0 then
        local board = Board.new(pits)
        local last = board:sow(pit)
        board:capture(last)
        move(last == 7 and board.pits or board:turned(), pit, { points = board.captured, again = last == 7 })
      end
    end
  end,
}
