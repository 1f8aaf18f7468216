-- Nim. A sum is a row of separate heaps, and a move is made in one of them.
return {
  about = "Take any number of tokens from one heap. Whoever takes the last token wins.",
  start = sum(1, 3, 5, 7),
  -- The digit 3 allows an amount to be taken, and [3] repeats it for every amount.
  moves = take.code("0.[3]"),
}
