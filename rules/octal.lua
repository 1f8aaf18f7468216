-- Any take-and-break game. The kth digit after the point says what taking k tokens may leave.
-- It is the total of 1 (nothing), 2 (one heap), 4 (two heaps) and 8 (three heaps).
local code = param("code", "0.77", "an octal or hexadecimal code, such as 0.137, 4.3 or 0.[3]")

return {
  about = "Take tokens from a heap, and perhaps split it, as the code allows. Whoever cannot move loses.",
  start = 20,
  moves = take.code(code),
}
