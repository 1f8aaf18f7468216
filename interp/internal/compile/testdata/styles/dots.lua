-- Dots and Boxes on 3 by 3. Style: a bit mask in one number, powers of two, and an iterator.
local W, H = 3, 3
local function across(x, y) return y * W + x end
local function down(x, y) return W * (H + 1) + y * (W + 1) + x end
local EDGES = down(W, H - 1) + 1

local boxes = {}
for y = 0, H - 1 do
  for x = 0, W - 1 do
    boxes[#boxes + 1] = 2 ^ across(x, y) + 2 ^ across(x, y + 1) + 2 ^ down(x, y) + 2 ^ down(x + 1, y)
  end
end

local function free_edges(mask)
  local e = -1
  return function()
    repeat e = e + 1 until e >= EDGES or math.floor(mask / 2 ^ e) % 2 == 0
    if e < EDGES then return e, 2 ^ e end
  end
end

local function closed(mask)
  local n = 0
  for i = 1, #boxes do
    if bit.band(mask, boxes[i]) == boxes[i] then n = n + 1 end
  end
  return n
end

return {
  start = 0,
  score = 0,
  moves = function(mask, move)
    for e, flag in free_edges(mask) do
      local gained = closed(mask + flag) - closed(mask)
      move(mask + flag, e, gained > 0 and { points = gained, again = true } or nil)
    end
  end,
}
