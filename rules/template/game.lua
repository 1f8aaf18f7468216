-- A rule file describes a game, and returns it as a table. Lines that begin with -- are comments.
-- This one is a whole game: two players take turns to take tokens from a heap, and whoever
-- cannot move loses. Change it, then ask:
--
--   zet solve FILE            who wins, and how
--   zet solve FILE most=4     the same, with another value for a parameter
--   zet table FILE --to 30    the Grundy value of each heap
--   zet play FILE             a game against the computer
--   zet check FILE            look for mistakes

-- A parameter has a name, a default and a description.
local most = param("most", 3, "the most that may be taken in one move")

return {
  about = "Take tokens from a heap. Whoever takes the last one wins.",

  -- The opening position: an integer, a string, a boolean, or a table of these.
  -- sum(5, 6, 7) would be three heaps, of which a move changes one.
  start = 21,

  -- Call move(to, label) once for each legal move. With no move, the player on move has lost.
  ---@param n integer the position
  ---@param move Move
  moves = function(n, move)
    for k = 1, math.min(most, n) do
      move(n - k, k)
    end
  end,

  -- The fields below are optional. Remove the -- to use one.

  -- misere = true,                                  -- the player who cannot move wins
  -- show = function(n) return ("|"):rep(n) end,     -- how to draw a position
  -- terminal = function(n) return n == 13 end,      -- end play early
  -- score = function(n) return n == 0 and -1 or 0 end, -- the payoff to the player on move at the end

  -- For different moves for each side, see `zet source tictactoe`; for points, `zet source coins`;
  -- for luck, `zet source pig`.
}
