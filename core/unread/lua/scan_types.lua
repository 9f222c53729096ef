-- Finds the types among one page of a shard's keys, for the register that types.lua keeps. Changes nothing.
--
-- KEYS[1] is a position, and only routes the call. ARGV[1] is 1 if the shard may be several servers, as a cluster is,
-- and the rest are the key templates. Reply: the next position, and then the types.
--
-- A position has these words: a key; the name of the scan; the pages so far; the servers that are done; the server
-- that is being scanned; and its cursor. The key's number rises until it has led to every server. The last position
-- ends with "done" after the pages.

-- Behind a proxy nothing tells how many servers there are, so this many keys are tried.
local PROXY_TRIES = 512

local number, scan, pages, done, current, cursor =
  string.match(KEYS[1], '^ur:{(%d+)} (%S+) (%d+) ?(%S*) ?(%S*) ?(%S*)$')

---@return string this server's name, string[]? those of a cluster's primaries
local function servers()
  local nodes = ARGV[1] == '1' and redis.pcall('CLUSTER', 'NODES')
  if type(nodes) ~= 'string' then
    return string.match(tostring(redis.pcall('INFO', 'server')), 'run_id:(%x%x%x%x%x%x%x%x)') or 'unknown'
  end
  local primaries = {}
  for name in string.gmatch('\n' .. nodes, '\n(%x%x%x%x%x%x%x%x)[^\n]*connected %d') do
    primaries[#primaries + 1] = name
  end
  return string.match('\n' .. nodes, '\n(%x%x%x%x%x%x%x%x)%x* %S+ myself'), primaries
end

---@param text string
---@return string
local function literal(text)
  return (string.gsub(text, '%W', function(sign) return sign == '\0' and '%z' or '%' .. sign end))
end

-- A key belongs to the template with the most text of its own that it fits, as in key_layout.cpp. A type is taken to be
-- free of the text between it and the user.
---@return string[]
local function keyPatterns()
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
  return patterns
end

---@param keys string[]
---@return string[]
local function typesOf(keys)
  local patterns, types, seen = keyPatterns(), {}, {}
  for _, key in ipairs(keys) do
    -- A Java-serialized name has seven bytes before its text.
    local name = string.sub(key, 1, 2) == '\172\237' and string.sub(key, 8) or key
    for _, pattern in ipairs(#name <= 4096 and patterns or {}) do
      local found = string.match(name, pattern)
      if type(found) == 'string' and found ~= '' and #found <= 128 and not seen[found] then
        seen[found], types[#types + 1] = true, found
      end
      if found then
        break
      end
    end
  end
  return types
end

local server, primaries = servers()
local reply, page = {}, { '0' }
if not string.find(done, server, 1, true) then
  -- Another server's cursor means nothing here, as after a failover.
  page = redis.call('SCAN', server == current and cursor or '0', 'COUNT', 500)
  reply, done = typesOf(page[2]), page[1] == '0' and done .. ',' .. server or done
end

local more = not primaries and ARGV[1] == '1' and number + 1 < PROXY_TRIES
for _, name in ipairs(primaries or {}) do
  more = more or not string.find(done, name, 1, true)
end
local rest = page[1] ~= '0' and table.concat({ done, server, page[1] }, ' ') or more and done or 'done'
table.insert(reply, 1, string.format('ur:{%d} %s %d %s', number + (page[1] == '0' and 1 or 0), scan, pages + 1, rest))
return reply
