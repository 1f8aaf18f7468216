-- Subtract a square: integer positions.
return {
  start = param("n", 100000),
  moves = function(n, move)
    local root = 1
    while root * root <= n do
      move(n - root * root, root * root)
      root = root + 1
    end
  end,
}
