-- Moore's Nim. A move may change several heaps, so they are one position and not a sum.
-- Moore (1910): it is lost when each binary column of the heaps adds up to a multiple of most + 1.
local heaps = param("heaps", { 3, 5, 6, 7 }, "the sizes of the heaps")
local most = param("most", 2, "the most heaps that one move may take from")

-- Lower heap `first` or a later one, and then up to `more` of those after it.
---@param p integer[]
---@param first integer
---@param more integer
---@param move Move
local function lower(p, first, more, move)
  for i = first, #p do
    local size = p[i]
    for left = 0, size - 1 do
      p[i] = left -- move copies the position, so it can be changed and changed back
      move(p)
      if more > 0 then lower(p, i + 1, more - 1, move) end
    end
    p[i] = size
  end
end

return {
  about = "Take any numbers from up to `most` heaps. Whoever takes the last token wins.",
  start = heaps,
  moves = function(p, move) lower(p, 1, most - 1, move) end,
  -- The order of the heaps does not matter.
  simplify = function(p)
    table.sort(p)
    return p
  end,
}
