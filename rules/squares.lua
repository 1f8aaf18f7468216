-- Subtract a square. An infinite set is given by a function from k to its kth member.
return {
  about = "Take a square number of tokens from a heap. Whoever takes the last token wins.",
  start = 100,
  moves = take.subtract(function(k) return k * k end),
}
