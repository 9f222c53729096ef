-- Turns small sets of one user into a new packed value: what change.lua does for them one by one, in fewer commands.
-- It takes only the usual case, and otherwise changes nothing and replies nil. That case is: the user has no packed
-- value, no list has a filter or a counter, and each set is still as the caller read it.
--
-- KEYS: the packed value; every list's filter and counter; every list's set.
-- ARGV: the retention; and per list its type, its members joined by NUL, their fingerprints, and its expiry in Unix
-- milliseconds or 0.
-- Reply: what the value takes; and per list what its set took, and its new expiry. Bytes are 0 if MEMORY is denied.

local call, floor, max = redis.call, math.floor, math.max
local lists = (#ARGV - 1) / 4
local firstSet = 2 * lists + 2
local time = call('TIME')
local now, retention = time[1] * 1000 + floor(time[2] / 1000), tonumber(ARGV[1])
if call('EXISTS', unpack(KEYS, 1, firstSet - 1)) > 0 then
  return nil
end

-- With 32 for the key's entry in the table of lifetimes.
---@param key string
---@return integer
local function bytesOf(key)
  local bytes = redis.pcall('MEMORY', 'USAGE', key)
  return type(bytes) == 'number' and bytes + 32 or 0
end

-- lib/packed.lua has the format, and the rule by which ids are dated.
local dayLength = math.ceil(retention / 7)
local slack = math.min(1000, dayLength / 10)
local value, ends, reply = struct.pack('>BI5', 1, dayLength), 0, { 0 }
for i = 1, lists do
  local key, name, prints = KEYS[firstSet + i - 1], ARGV[4 * i - 2], ARGV[4 * i]
  local size, ttl = #prints / 3, call('PTTL', key)
  local members = call('SRANDMEMBER', key, size + 1)
  if #members ~= size or table.concat(members, '\0') ~= ARGV[4 * i - 1]
    or math.abs((ttl < 0 and 0 or now + ttl) - ARGV[4 * i + 1]) > 100 then
    return nil
  end
  local day = floor((now + max(0, (ttl < 0 and retention or ttl) - slack)) / dayLength) - 7
  value = value .. struct.pack('>Bc0I2I5BI3c0', #name, name, 9 + #prints, day, 1, size, prints)
  reply[2 * i], reply[2 * i + 1] = bytesOf(key), (day + 8) * dayLength
  ends = max(ends, reply[2 * i + 1])
end

-- After a write that cannot grow memory, even one that changes nothing, a full server lets the rest through.
call('SREM', KEYS[firstSet], '\0')
call('SET', KEYS[1], value, 'PX', string.format('%d', ends - now))
reply[1] = bytesOf(KEYS[1])
call('UNLINK', unpack(KEYS, firstSet))
return reply
