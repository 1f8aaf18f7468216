-- Juniper Green. Style: a set as the position, and a cache that fills as play goes on.
local N = 60
local neighbours_of = {}

local function neighbours(n)
  if neighbours_of[n] == nil then
    local list = {}
    for m = 1, N do
      if m ~= n and (m % n == 0 or n % m == 0) then list[#list + 1] = m end
    end
    neighbours_of[n] = list
  end
  return neighbours_of[n]
end

return {
  start = { last = 0, used = {} },
  moves = function(p, move)
    for _, n in ipairs(p.last == 0 and range(2, N, 2) or neighbours(p.last)) do
      if not p.used[n] then
        local used = { [n] = true }
        for m in pairs(p.used) do used[m] = true end
        move({ last = n, used = used }, n)
      end
    end
  end,
}
