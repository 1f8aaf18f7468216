-- Subtract a prime. A table made while the file loads may serve as a cache.
local primes = { 2, 3 }

---@param k integer
---@return integer prime the kth prime
local function prime(k)
  for i = #primes + 1, k do
    local n = primes[i - 1] + 2
    while not isprime(n) do n = n + 2 end
    primes[i] = n
  end
  return primes[k]
end

return {
  about = "Take a prime number of tokens from a heap. Whoever cannot move loses.",
  start = 100,
  moves = take.subtract(prime),
}
