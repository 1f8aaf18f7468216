-- Blackjack against a dealer, from one deck. Style: handlers in a table, varargs, fractions, a policy.
local function update(t, ...)
  local new, changes = copy(t), { ... }
  for i = 1, select("#", ...), 2 do new[changes[i]] = changes[i + 1] end
  return new
end

local function worth(hand)
  if hand.ace and hand.pips + 10 <= 21 then return hand.pips + 10 end
  return hand.pips
end

local function draw(whose, next_phase)
  return function(s, outcome)
    for card, left in ipairs(s.deck) do
      local hand = { pips = s[whose].pips + card, ace = s[whose].ace or card == 1 }
      outcome(update(s, whose, hand, "deck", with(s.deck, card, left - 1), "phase", next_phase(hand)), left, card)
    end
  end
end

local phases = {
  hit = draw("player", function(hand) return worth(hand) > 21 and "bust" or "choose" end),
  dealer = draw("dealer", function(hand) return worth(hand) < 17 and "dealer" or "showdown" end),
}

return {
  players = 1,
  start = { phase = "hit", stake = 1, player = { pips = 0 }, dealer = { pips = 0 }, deck = { 4, 4, 4, 4, 4, 4, 4, 4, 4, 16 } },
  terminal = function(s) return (s.phase == "bust" or s.phase == "showdown" or s.phase == "surrender") and s.phase end,
  chance = function(s, outcome)
    local handler = phases[s.phase]
    if handler then handler(s, outcome) end
  end,
  moves = function(s, move)
    move(update(s, "phase", "hit"), "hit")
    move(update(s, "phase", "dealer"), "stand")
    move(update(s, "phase", "dealer", "stake", 2), "double")
    move(update(s, "phase", "surrender"), "surrender")
  end,
  score = function(s)
    if s.phase == "surrender" then return -0.5 end
    local mine, theirs = worth(s.player), worth(s.dealer)
    if mine > 21 or theirs <= 21 and theirs > mine then return -s.stake end
    return mine == theirs and 0 or s.stake * (mine == 21 and 1.5 or 1)
  end,
  policies = { cautious = function(s) return worth(s.player) < 12 and "hit" or "stand" end },
}
