-- Reads a shard's register of types, and adds to it. Works on a full server.
--
-- Writers add a type before they first record it. The types of other writers' lists are found by a scan of all keys,
-- which callers take turns to push on with scan_types.lua. The register is complete once one scan has ended.
--
-- KEYS[1]  "ur:types"
-- ARGV[1]  "look" to change nothing, "add" to add types, or "scan" to do that and ask for a turn at the scan
-- ARGV[2]  the stamp of the caller's copy, or ""
-- ARGV[3]  the last position that scan_types.lua gave the caller, or ""
-- The rest are the types to add.
--
-- Reply: "complete", "partial", or "full" if a type has found no room; the position to scan from, or ""; the stamp;
-- and, unless the caller's copy has that stamp, the types as the register holds them.

--#include lib/fields.lua

local MOST_TYPES, TURN_MILLIS, LEAST_REST_MILLIS = 10000, 2000, 5000

local key, role, stamp, reached = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local time = redis.call('TIME')
local now, unique = time[1] * 1000 + math.floor(time[2] / 1000), time[1] .. '.' .. time[2]

local header = string.match(redis.call('GETRANGE', key, 0, 16383), '^[^\n]*')
if header ~= '' and string.sub(header, 1, 2) ~= '1 ' then
  return redis.error_reply("DAMAGED the register of types in 'ur:types' is damaged, or from a later release")
end
local fields, changed, lines = fieldsIn(header), header == '', nil

---@return string
local function body()
  lines = lines or redis.call('GETRANGE', key, #header + 1, -1)
  return lines
end

-- A position starts with a key, the name of its scan, and the number of pages that lie behind it.
---@param position string?
---@return string?, number
local function progressOf(position)
  local scan, pages = string.match(position or '', '^%S+ (%S+) (%d+)')
  return scan, tonumber(pages) or 0
end

-- A page takes the server about a millisecond, so scans take half a percent of its time.
---@param pages number
---@return number milliseconds
local function restAfter(pages)
  return LEAST_REST_MILLIS + 200 * pages
end

local function addTypes()
  local held, count, added = {}, 0, {}
  for line in string.gmatch(body(), '[^\n]+') do
    held[line], count = true, count + 1
  end
  for i = 4, #ARGV do
    local line = encoded(ARGV[i])
    if not held[line] and count + #added == MOST_TYPES then
      fields.full, changed = 'yes', true
    elseif not held[line] then
      held[line], added[#added + 1] = true, line .. '\n'
    end
  end
  if #added > 0 then
    lines, fields.stamp, changed = lines .. table.concat(added), unique, true
  end
end

local function takeProgress()
  local scan, pages = progressOf(fields.position)
  local theirScan, theirPages = progressOf(reached)
  if scan and theirScan == scan and theirPages > pages then
    fields.position, fields.taken, changed = reached, nil, true
    if string.sub(reached, -5) == ' done' then
      fields.position, fields.complete, fields.due = nil, 'yes', string.format('%d', now + restAfter(theirPages))
    end
  end
end

local turn = ''
if role == 'look' then
  -- A caller that cannot write scans by itself, unless writers do. Its scans are named by the time that they began.
  local began, pages = progressOf(reached)
  local ended = string.sub(reached, -5) == ' done'
  if not (fields.complete and now < math.max(fields.due or 0, fields.taken or 0) + LEAST_REST_MILLIS) then
    local due = reached == '' or ended and now >= began + restAfter(pages)
    turn = due and string.format('ur:{0} %d 0', now) or ended and '' or reached
  end
  fields.complete = fields.complete or ended or nil
else
  fields.stamp = fields.stamp or unique
  if #ARGV > 3 and not fields.full then
    addTypes()
  end
  takeProgress()
  if role == 'scan' and not fields.full and now >= math.max(fields.due or 0, fields.taken or 0) then
    turn = fields.position or 'ur:{0} ' .. unique .. ' 0'
    fields.position, fields.taken, changed = turn, string.format('%d', now + TURN_MILLIS), true
  end
  if changed then
    local words = { '1' }
    for name, value in pairs(fields) do
      words[#words + 1] = name .. '=' .. encoded(value)
    end
    local value = table.concat(words, ' ') .. '\n' .. body()
    -- A first write that cannot grow memory lets the second one through.
    redis.call('PERSIST', key)
    redis.call('SET', key, value)
  end
end
local state = fields.full and 'full' or fields.complete and 'complete' or 'partial'
return { state, turn, fields.stamp or '', (fields.stamp or '') ~= stamp and body() or nil }
