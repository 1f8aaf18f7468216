-- A trick game with open hands. Style: records in lists, sorting with a comparator, map and filter.
local function map(list, f)
  local out = {}
  for i, v in ipairs(list) do out[i] = f(v, i) end
  return out
end

local function filter(list, keep)
  local out = {}
  for _, v in ipairs(list) do
    if keep(v) then table.insert(out, v) end
  end
  return out
end

local function hand(text)
  local cards = {}
  for rank, suit in text:gmatch("(%d+)(%a)") do table.insert(cards, { rank = tonumber(rank), suit = suit }) end
  return cards
end

local function beats(card, led) return card.suit == led.suit and card.rank > led.rank or card.suit == "s" and led.suit ~= "s" end

return {
  start = { mine = hand("2s 9s 4h 10h 13h 3c 8c 12d"), yours = hand("5s 11s 7h 12h 6c 10c 2d 9d") },
  score = 0,
  moves = function(p, move)
    local legal = p.led and filter(p.mine, function(card) return card.suit == p.led.suit end) or {}
    if #legal == 0 then legal = map(p.mine, function(card) return card end) end
    table.sort(legal, function(a, b)
      if a.rank ~= b.rank then return a.rank > b.rank end
      return a.suit < b.suit
    end)
    for _, card in ipairs(legal) do
      local rest, name = filter(p.mine, function(other) return other ~= card end), card.rank .. card.suit:upper()
      if not p.led then
        move({ mine = p.yours, yours = rest, led = card }, name)
      elseif beats(card, p.led) then
        move({ mine = rest, yours = p.yours }, name, { points = 1, again = true })
      else
        move({ mine = p.yours, yours = rest }, name, { points = -1 })
      end
    end
  end,
}
