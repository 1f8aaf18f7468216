-- A subtraction game with a finite set. Its Grundy values are always periodic in the end.
local set = param("set", { 1, 2, 3 }, "the amounts that may be taken")

return {
  about = "Take an amount in the set from a heap. Whoever cannot move loses.",
  start = 21,
  moves = take.subtract(set),
}
