--#include short/start.lua
--#include short/timed_tally.lua

-- A call stops taking further users once it has read this many entries, which takes a few milliseconds.
local entriesLeft = 2000

-- The types and counts in a user's key, which must be of the kind that the default scheme makes.
---@param key string
---@return (string|integer)[] a type, its count, and so on
local function countEntries(key)
  if defaultScheme == 'timed' then
    local fields, forAll = call('HGETALL', key), false
    for i = 1, #fields, 2 do
      forAll = fields[i] == '' and fields[i + 1] or forAll
    end
    for i = 2, #fields, 2 do
      fields[i] = tallyTimed(fields[i], forAll)
    end
    return fields
  end
  local value, entries, seen = call('GETRANGE', key, '0', '1048575'), {}, {}
  if value ~= '' then
    walkEntries(value, nil, function(type, bodyAt, after, dayLength)
      local count = not seen[type] and tallyRuns(value, bodyAt, after, now / dayLength - DAYS_KEPT) or
        error('a damaged entry')
      entries[#entries + 1], entries[#entries + 2], seen[type] = type, count < cap and count or cap, true
    end)
  end
  return entries
end

-- One user's counts, from one reading of the user's key and one EXISTS for the lists' own keys. Gives nil or raises an
-- error unless each list's keys are sound and belong to one scheme.
---@param from integer the user's first list
---@param to integer the last
---@return table? reply
local function countUser(from, to)
  local KEYS, ARGV = KEYS, ARGV
  local wantsOthers = ARGV[SETTINGS + to] == ''
  local lastNamed = wantsOthers and to - 1 or to
  local entries, reply, length, inEntries = countEntries(KEYS[5 * to - 1]), {}, 0, nil
  entriesLeft = entriesLeft - #entries / 2
  if lastNamed >= from then
    -- A command takes fewer than 1,000 keys safely.
    if to - from >= 300 then
      return nil
    end
    local ownKeys = { unpack(KEYS, 1, 3 * (lastNamed - from + 1)) }
    inEntries = {}
    for i = from, lastNamed do
      local keys, own = 5 * i, 3 * (i - from + 1)
      ownKeys[own - 2], ownKeys[own - 1], ownKeys[own] = KEYS[keys - 4], KEYS[keys - 3], KEYS[keys - 2]
    end
    for i = 1, #entries, 2 do
      inEntries[entries[i]] = entries[i + 1]
    end
    local left = call('EXISTS', unpack(ownKeys))
    for i = from, lastNamed do
      local type, keys = ARGV[SETTINGS + i], 5 * i - 5
      local count = inEntries[type]
      if type == '' then
        return nil
      elseif left > 0 and not count then
        -- Only the keys that the default scheme makes likely are read. If there are others, some are left at the end.
        local counter = defaultScheme ~= 'set' and call('GET', KEYS[keys + 3])
        if counter then
          count = #counter <= 15 and string.find(counter, '^%d+$') and counter + 0 or error('no count')
          -- A set of another size than the count may be uncounted.
          local hasIds = defaultScheme ~= 'set-counter' and call('GETRANGE', KEYS[keys + 2], '0', '0') ~= '' or
            count > 0 and call('SCARD', KEYS[keys + 1]) == count
          left = left - (hasIds and 2 or 1)
        elseif defaultScheme ~= 'bloom' and defaultScheme ~= 'set-counter' then
          count = call('SCARD', KEYS[keys + 1])
          left = count > 0 and left - 1 or left
        end
      end
      if count and count > 0 then
        reply[length + 1], reply[length + 2], length, inEntries[type] = type, count, length + 2, 0
      end
    end
    if left > 0 then
      return nil
    end
  end
  for i = 1, wantsOthers and #entries or 0, 2 do
    local count = inEntries and inEntries[entries[i]] or entries[i + 1]
    if count > 0 then
      reply[length + 1], reply[length + 2], length = entries[i], count, length + 2
    end
  end
  return reply
end
