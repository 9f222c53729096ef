-- Finds the types among one page of a server's keys, for a client that has been given none. Changes nothing.
--
-- KEYS[1] only routes the call. ARGV[1] is a SCAN cursor, and the rest are key templates with <user> and <type>.
-- Reply: the next cursor, and then the types. A type is taken to be free of the text between those two.

---@param text string
---@return string
local function literal(text)
  return (string.gsub(text, '%W', function(sign) return sign == '\0' and '%z' or '%' .. sign end))
end

local patterns = {}
for i = 2, #ARGV do
  local userAt, typeAt = string.find(ARGV[i], '<user>', 1, true), string.find(ARGV[i], '<type>', 1, true)
  local first, last = math.min(userAt, typeAt), math.max(userAt, typeAt)
  local between = string.sub(ARGV[i], first + 6, last - 1)
  -- A user in a hash tag ends at the first brace, so there the type may hold anything.
  local user = string.sub(between, 1, 1) == '}' and '[^}]+' or '.+'
  local middle = userAt < typeAt and user .. literal(between) .. '(.+)' or '(.-)' .. literal(between) .. '.+'
  patterns[i - 1] = '^' .. literal(string.sub(ARGV[i], 1, first - 1)) .. middle ..
    literal(string.sub(ARGV[i], last + 6)) .. '$'
end

local page = redis.call('SCAN', ARGV[1], 'COUNT', 500)
local reply, seen = { page[1] }, {}
for _, key in ipairs(page[2]) do
  -- A Java-serialized name has seven bytes before its text.
  local name = string.sub(key, 1, 2) == '\172\237' and string.sub(key, 8) or key
  for _, pattern in ipairs(#name <= 4096 and patterns or {}) do
    local type = string.match(name, pattern)
    if type and type ~= '' and #type <= 128 and not seen[type] then
      seen[type], reply[#reply + 1] = true, type
    end
  end
end
return reply
