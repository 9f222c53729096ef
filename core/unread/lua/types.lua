-- Finds the types among one page of a server's keys, for a client that has been given none. Changes nothing.
--
-- KEYS[1] only routes the call. ARGV[1] is a SCAN cursor, and the rest are the key templates.
-- Reply: the next cursor, and then the types. A type is taken to be free of the text between it and the user.

---@param text string
---@return string
local function literal(text)
  return (string.gsub(text, '%W', function(sign) return sign == '\0' and '%z' or '%' .. sign end))
end

-- A key belongs to the template with the most text of its own that it fits, as in key_layout.cpp.
local templates, patterns = { unpack(ARGV, 2) }, {}
table.sort(templates, function(a, b) return #string.gsub(a, '<type>', '') > #string.gsub(b, '<type>', '') end)
for i, template in ipairs(templates) do
  local userAt, typeAt = string.find(template, '<user>', 1, true), string.find(template, '<type>', 1, true)
  local first, last = math.min(userAt, typeAt or userAt), math.max(userAt, typeAt or userAt)
  local between = literal(string.sub(template, first + 6, last - 1))
  -- A user in a hash tag ends at the first brace, so there the type may hold anything.
  local user = string.sub(template, userAt + 6, userAt + 6) == '}' and '[^}]+' or '.+'
  local middle = not typeAt and user .. '()' or userAt < typeAt and user .. between .. '(.+)' or
    '(.-)' .. between .. '.+'
  patterns[i] = '^' .. literal(string.sub(template, 1, first - 1)) .. middle ..
    literal(string.sub(template, last + 6)) .. '$'
end

local page = redis.call('SCAN', ARGV[1], 'COUNT', 500)
local reply, seen = { page[1] }, {}
for _, key in ipairs(page[2]) do
  -- A Java-serialized name has seven bytes before its text.
  local name = string.sub(key, 1, 2) == '\172\237' and string.sub(key, 8) or key
  for _, pattern in ipairs(#name <= 4096 and patterns or {}) do
    local found = string.match(name, pattern)
    if type(found) == 'string' and found ~= '' and #found <= 128 and not seen[found] then
      seen[found], reply[#reply + 1] = true, found
    end
    if found then
      break
    end
  end
end
return reply
