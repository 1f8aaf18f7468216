-- Peg duotaire on a line. Style: a string as the board, and patterns.
local jumps = { ["oo%."] = "..o", ["%.oo"] = "o.." }

return {
  start = "..oooo.ooooo.oo.oooooo.ooo..",
  moves = function(s, move)
    for pattern, after in pairs(jumps) do
      local from = 1
      while true do
        local i, j = s:find(pattern, from)
        if not i then break end
        move(s:sub(1, i - 1) .. after .. s:sub(j + 1), ("%d-%d"):format(i, j))
        from = i + 1
      end
    end
  end,
  simplify = function(s)
    s = s:gsub("^%.+", ".."):gsub("%.+$", "..")
    local mirrored = s:reverse()
    return mirrored < s and mirrored or s
  end,
}
