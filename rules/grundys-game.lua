-- Grundy's game. The 4 before the point splits a heap without taking, and ! makes the parts differ.
return {
  about = "Split a heap into two heaps of different sizes. Whoever cannot move loses.",
  start = 20,
  moves = take.code("4!.0"),
}
