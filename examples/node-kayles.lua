-- Node Kayles on any graph. The default is the Petersen graph.
--
--   zet solve examples/node-kayles.lua edges=1-2,2-3,3-4,4-1,4-5
local edges = param("edges", {
  "1-2", "2-3", "3-4", "4-5", "5-1",
  "1-6", "2-7", "3-8", "4-9", "5-10",
  "6-8", "8-10", "10-7", "7-9", "9-6",
}, "the edges, such as 1-2,2-3; a number alone is a vertex")

local vertices, neighbours = {}, {}

---@param name string
---@return integer
local function vertex(name)
  local v = tonumber(name)
  if not neighbours[v] then vertices[#vertices + 1], neighbours[v] = v, {} end
  return v
end

for _, edge in ipairs(edges) do
  local a, b = edge:match("^([1-9]%d*)%-([1-9]%d*)$")
  if a then
    table.insert(neighbours[vertex(a)], vertex(b))
    table.insert(neighbours[vertex(b)], vertex(a))
  else
    vertex(edge:match("^[1-9]%d*$") or error(edge .. " is not an edge: join two numbers above 0, as in 1-2"))
  end
end
table.sort(vertices)

local options = {}
for i, v in ipairs(vertices) do
  options[i] = { need = { v }, remove = neighbours[v], label = v }
end

return {
  about = "Take a vertex together with its neighbours.",
  start = vertices,
  moves = take.pieces(options),
}
